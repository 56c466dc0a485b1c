// Which atoms of an old row stay in a new one.
#ifndef REFACTOR_REWRITE_PAIRING_H
#define REFACTOR_REWRITE_PAIRING_H

#include "refactor/rewrite/atoms.h"

// For each new atom, the index of the old one that it is; or -1. The indices rise.
int *pairing_of(Arena *arena, const Plan *plan, const GPtrArray *old, const GPtrArray *new);

#endif
