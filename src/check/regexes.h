// The `instregex` patterns that pick no instruction.
#ifndef CHECK_REGEXES_H
#define CHECK_REGEXES_H

#include "check/summary.h"

// With `lost`, the `RecordSummary *` that a change took away, only those that picked one of them.
void regexes_check(Arena *arena, const RootSummary *summary, const GPtrArray *lost,
                   GPtrArray *problems);

#endif
