// Applies the certain fixes.
#ifndef CHECK_FIX_H
#define CHECK_FIX_H

#include "check/check.h"

// Edits the work tree, and for a staged check the same lines of the index. A line that the work
// tree has changed since is left on both. Marks each `Problem *` that it fixes.
void fix_problems(Arena *arena, const CheckQuery *query, const GPtrArray *problems,
                  Diagnostics *diagnostics);

#endif
