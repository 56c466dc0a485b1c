// What the rules that a tree has had would change if they ran again.
#ifndef CHECK_RETIRED_H
#define CHECK_RETIRED_H

#include "check/problem.h"
#include "program/program.h"

typedef struct {
  const GPtrArray *rules;
  const GPtrArray *all;   // The rules that may rename the new names again.
  const GPtrArray *words; // Only uses among these are wanted. NULL for any.
  const GPtrArray *paths; // If set, only the problems under these matter.
} RetiredQuery;

void retired_find(Program *program, RetiredQuery query, GPtrArray *problems);

#endif
