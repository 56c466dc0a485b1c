// Record names that are put together from several tokens.
#ifndef REFACTOR_COMPUTED_H
#define REFACTOR_COMPUTED_H

#include "links/derive.h"
#include "refactor/classify.h"

typedef enum { COMPUTED_ABSENT, COMPUTED_FOUND, COMPUTED_APPLIED } ComputedState;

bool computed_may_select(const Selector *selector);

// Adds the tokens that make, build or spell the step's name. False if no record has that name.
bool computed_list_references(Program *program, const Step *step, Deriver *deriver);

// For a step whose old name nothing declares: finds the record, and the token that must change.
// `*renaming` stays NULL, with a refusal, if no token can change without renaming other records.
ComputedState computed_select(Program *program, const Step *step, Renaming **renaming);

// Adds what follows from the planned edits of name tokens: the literals that rebuild a changed name
// for a lookup, and the patterns that match it. Refuses names that collide. The deriver is shown
// each root, among them those of the `Source *`, whose strings have changed.
void computed_follow(Program *program, const GPtrArray *renamings, const GPtrArray *sources,
                     Deriver *deriver);

// Adds the verdicts on the full spellings of the computed names that have changed.
void computed_classify(Program *program, const Deriver *deriver);

#endif
