// Names as people write them. The marks around a name pick its symbol, as a selector does.
//   RISCV::ADDI   RISCVSubtarget::hasFoo   Inst.Size   hasFoo()   $src   llvm.riscv.vadd   A.td:3:7
#ifndef REFACTOR_SELECT_NOTATION_H
#define REFACTOR_SELECT_NOTATION_H

#include "program/program.h"
#include "rule/step.h"

// Leaves plain names and a selector in the caller's own copy of a step, or refuses it.
void notation_read(Program *program, Step *step);

#endif
