// Which spelling has taken the place of one that a root no longer has.
//   -def F : SubtargetFeature<"song", ...>;
//   +def F : SubtargetFeature<"melody", ...>;  // The same row spells `melody` for the same record.
#ifndef CHECK_SUCCESSORS_H
#define CHECK_SUCCESSORS_H

#include "check/half-done.h"

typedef struct Successors Successors;

Successors *successors_new(const TreeChange *change, const ChangedRoot *root);

// NULL if there is none, or more than one.
const Spelling *successor_of(const Successors *successors, const Spelling *lost);

#endif
