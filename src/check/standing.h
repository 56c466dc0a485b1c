// The links that are broken in a tree, whatever its history.
//   def : Predicate<"Subtarget->hasVIS()">;  // Broken if no C++ has `hasVIS`.
#ifndef CHECK_STANDING_H
#define CHECK_STANDING_H

#include "program/program.h"

// Adds the problems of the targets that hold one of the `Source *`.
void standing_find(Program *program, const GPtrArray *sources, GPtrArray *problems);

#endif
