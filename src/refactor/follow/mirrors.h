// Enumerators that have a record's name only by convention. Nothing ties the two, so one is not
// renamed for the other.
#ifndef REFACTOR_FOLLOW_MIRRORS_H
#define REFACTOR_FOLLOW_MIRRORS_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// Reports the other half of each pair that the plan splits, with the step that would rename it.
void mirrors_report(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                    Verdicts *verdicts);

#endif
