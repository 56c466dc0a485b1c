// Record names that are put together from several tokens.
#ifndef REFACTOR_COMPUTED_H
#define REFACTOR_COMPUTED_H

#include "refactor/classify.h"

typedef enum { COMPUTED_ABSENT, COMPUTED_FOUND, COMPUTED_APPLIED } ComputedState;

bool computed_may_select(const Selector *selector);

// Adds the tokens that make, build or spell the step's name. False if no record has that name.
bool computed_list_references(Program *program, const Step *step, Verdicts *verdicts);

// For a step whose old name nothing declares: finds the record, and the token that must change.
// `*renaming` stays NULL, with a refusal, if no token can change without renaming other records.
ComputedState computed_select(Program *program, const Step *step, Renaming **renaming);

// Adds what follows from the planned edits of name tokens: the literals that rebuild a changed name
// for a lookup, the patterns that match it, and its full spellings. Refuses names that collide.
// `has_strings` says that the plan also has edits of `rename-string`.
void computed_follow(Program *program, const GPtrArray *renamings, bool has_strings,
                     Verdicts *verdicts);

#endif
