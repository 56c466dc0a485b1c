// Which record of a changed root is which of the root before.
#ifndef VERIFY_PARTNERS_H
#define VERIFY_PARTNERS_H

#include "td-eval/evaluate.h"

// A table from each `EvRecord *` of either list that the other has too, to its partner there.
GHashTable *partners_of(Arena *arena, const GPtrArray *before, const GPtrArray *after);

#endif
