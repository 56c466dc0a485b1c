// What -gen-register-info reads. Its tables are packed by the numbers of registers, classes, units
// and lanes, which all follow from names, so it is these records that are compared by name.
//   def Low : RegisterClass<..., (sequence "R%u", 0, 1)>;  // Low.MemberList = (add R0 R1)
#ifndef VERIFY_REGISTERS_H
#define VERIFY_REGISTERS_H

#include "td-eval/evaluate.h"

#define REGISTERS_BACK_END "gen-register-info"

// A line for each field, in no order.
const char *registers_text(Arena *arena, const Evaluation *evaluation);

#endif
