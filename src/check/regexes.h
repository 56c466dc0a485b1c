// The `instregex` patterns that pick no instruction.
#ifndef CHECK_REGEXES_H
#define CHECK_REGEXES_H

#include "check/yield.h"

// With `lost`, the `YieldedRecord *` that a change took away, only those that picked one of them.
void regexes_check(Arena *arena, const Yield *yield, const GPtrArray *lost, GPtrArray *problems);

#endif
