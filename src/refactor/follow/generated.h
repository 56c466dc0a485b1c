// The uses of generated names: in C++, in its macros, and in the C++ within TableGen strings.
//   def ADD : Instruction;                       `Toy::ADD` has no declaration without a build
#ifndef REFACTOR_FOLLOW_GENERATED_H
#define REFACTOR_FOLLOW_GENERATED_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// Adds a verdict on each. The hand-written symbols of the `Renaming *` are followed into macros
// too. Refuses a new name that C++ cannot take, or has already.
void generated_follow(Program *program, const GPtrArray *derived, const GPtrArray *renamings,
                      Verdicts *verdicts);

#endif
