// What follows from a change to record names that are put together from several tokens.
#ifndef REFACTOR_FOLLOW_COMPUTED_H
#define REFACTOR_FOLLOW_COMPUTED_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// Adds what follows from the planned edits of name tokens: the literals that rebuild a changed name
// for a lookup, and the patterns that match it. Refuses names that collide. The deriver is shown
// each root, among them those of the `Source *`, whose strings have changed.
void computed_follow(Program *program, const GPtrArray *renamings, const GPtrArray *sources,
                     Deriver *deriver);

// Adds the verdicts on the full spellings of the computed names that have changed.
void computed_classify(Program *program, const Deriver *deriver);

#endif
