// Keeps `!cast`, `!exists` and identifiers on the records that they find, when names change.
#ifndef REFACTOR_FOLLOW_LOOKUPS_H
#define REFACTOR_FOLLOW_LOOKUPS_H

#include "edit/findings.h"
#include "td-eval/evaluate.h"

// Edits the token that spells the changed part of each name. That may rename further records, which
// are followed in turn. Refuses a lookup that no edit can keep right.
void lookups_mend(const Evaluation *evaluation, Verdicts *verdicts);

#endif
