// A comment that closes a block repeats its head, so an old name in it misleads.
//   let Predicates = [UseVIS] in { ... } // End Predicates = [HasVIS]
#ifndef CHECK_COMMENTS_H
#define CHECK_COMMENTS_H

#include "base/usage.h"
#include "check/problem.h"

// Adds a warning if the occurrence is in such a comment. `rule` may be NULL.
void comments_check(Arena *arena, const Occurrence *occurrence, const char *successor,
                    const Rule *rule, GPtrArray *problems);

#endif
