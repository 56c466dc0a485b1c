// Whether a change writes anything that a step has retired. This runs on every commit, and reads
// only the changed files.
#ifndef CHECK_TRIGGERS_H
#define CHECK_TRIGGERS_H

#include "check/delta.h"
#include "link-table/table.h"
#include "rule/rule.h"

// Each `Rule *` with only the steps that the change may offend, if it has any.
GPtrArray *triggers_select(Arena *arena, const Delta *delta, const GPtrArray *rules,
                           const LinkTable *links);

#endif
