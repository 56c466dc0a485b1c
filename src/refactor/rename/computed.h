// Record names that are put together from several tokens.
#ifndef REFACTOR_RENAME_COMPUTED_H
#define REFACTOR_RENAME_COMPUTED_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

typedef enum { COMPUTED_ABSENT, COMPUTED_FOUND, COMPUTED_APPLIED } ComputedState;

bool computed_may_select(const Selector *selector);

// Adds the tokens that make, build or spell the step's name. False if no record has that name.
bool computed_list_references(Program *program, const Step *step, Deriver *deriver);

// For a step whose old name nothing declares: finds the record, and the token that must change.
// `*renaming` stays NULL, with a refusal, if no token can change without renaming other records.
ComputedState computed_select(Program *program, const Step *step, Renaming **renaming);

#endif
