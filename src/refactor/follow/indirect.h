// Uses of a def that do not have its spelling, in a root that does not evaluate.
#ifndef REFACTOR_FOLLOW_INDIRECT_H
#define REFACTOR_FOLLOW_INDIRECT_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// Reports the lookups, patterns and generated names that seem to fit a renamed def.
void indirect_report(Program *program, const TdRoot *root, const GPtrArray *renamings,
                     Deriver *deriver);

#endif
