// What the rules that a tree has had would change if they ran again.
#ifndef CHECK_RETIRED_H
#define CHECK_RETIRED_H

#include "check/problem.h"
#include "refactor/program.h"

// Adds the problems of each `Rule *`. `all` has the rules that may rename their new names again.
void retired_find(Program *program, const GPtrArray *rules, const GPtrArray *all,
                  GPtrArray *problems);

#endif
