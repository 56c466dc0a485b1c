// Uses of a def that do not have its spelling. They are not followed, so they are reported.
#ifndef REFACTOR_INDIRECT_H
#define REFACTOR_INDIRECT_H

#include "refactor/classify.h"

void indirect_report(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

#endif
