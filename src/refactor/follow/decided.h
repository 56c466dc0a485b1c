#ifndef REFACTOR_FOLLOW_DECIDED_H
#define REFACTOR_FOLLOW_DECIDED_H

#include "edit/findings.h"

// Settles the unresolved places that the rule has a decision for. Only with `may_edit` do those
// count that edit.
void decided_settle(Verdicts *verdicts, bool may_edit);

#endif
