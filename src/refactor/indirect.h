// Uses of a def that do not have its spelling. They are not followed, so they are reported.
#ifndef REFACTOR_INDIRECT_H
#define REFACTOR_INDIRECT_H

#include "refactor/classify.h"

void indirect_report(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

// For a root that does not evaluate: the lookups and patterns that seem to fit a renamed def.
void indirect_report_patterns(Program *program, const TdRoot *root, const GPtrArray *renamings,
                              Verdicts *verdicts);

#endif
