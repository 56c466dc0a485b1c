// All that follows from the renamings and the changed strings of one rule, in any language.
#ifndef REFACTOR_FOLLOW_FOLLOW_H
#define REFACTOR_FOLLOW_FOLLOW_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// Adds to the deriver's verdicts. Each `Renaming *` is complete; those that links call for are
// appended, in the name of `step`. `undoing` takes back the steps that are applied; it may be NULL.
void follow_renamings(Deriver *deriver, GPtrArray *renamings, const Step *step,
                      const Plan *undoing);

#endif
