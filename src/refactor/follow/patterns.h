// The dags that pick records by a pattern, which a back end expands: `(instregex "ADD.*")` and
// `(sequence "R%u", 0, 7)`.
#ifndef REFACTOR_FOLLOW_PATTERNS_H
#define REFACTOR_FOLLOW_PATTERNS_H

#include "links/derive.h"

// Keeps each on the records that it picks, by editing a literal where that does it. The others are
// unresolved. `changes` has a `NewName *` for each record whose name changes.
void patterns_mend(const Evaluation *evaluation, const GPtrArray *changes, Verdicts *verdicts);

#endif
