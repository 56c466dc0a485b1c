// The check that a rename changes no meaning. The new names are resolved on the planned snapshot,
// by the same code as the old ones were, and every place must name what it named before.
#ifndef REFACTOR_RENAME_COLLIDE_H
#define REFACTOR_RENAME_COLLIDE_H

#include "refactor/follow/classify.h"

// Refuses each `Renaming *` whose new name collides with, captures or is captured by another.
void collide_check(Program *before, Program *after, const Plan *plan, const GPtrArray *renamings);

#endif
