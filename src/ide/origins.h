// From a generated name in C++, or an opcode in a test, to the statements that make it.
//   BuildMI(MBB, RISCV::PseudoVADD_VV_M1)     leads to     defm PseudoVADD : VPseudoVALU_VV_VX_VI;
#ifndef IDE_ORIGINS_H
#define IDE_ORIGINS_H

#include "program/program.h"

typedef struct {
  const char *record;  // NULL if no record is behind the word.
  GPtrArray *places;   // The outermost defm, and the def.
  bool is_spelled_out; // The word is a name in code, and not a text that tests have.
} IdeOrigin;

IdeOrigin ide_origin(Program *program, Place word);

#endif
