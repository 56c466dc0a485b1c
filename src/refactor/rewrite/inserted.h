// Checks on text that an `insert` step has put into a file.
#ifndef REFACTOR_REWRITE_INSERTED_H
#define REFACTOR_REWRITE_INSERTED_H

#include "program/program.h"
#include "rule/rule.h"

// A `Place *` for each name that `range` declares at its outermost level.
GPtrArray *inserted_names(Program *after, Place range);

// Refuses text that does not parse where it stands.
bool inserted_is_well_formed(Program *before, Program *after, const Step *step, Place range);

// The declaration outside `range` that the one at `name` collides with, or a use that it captures;
// NOWHERE if there is none.
Place inserted_rival(Program *before, Program *after, const Plan *plan, Place range, Place name);

// Warns of TableGen names in `range` that nothing declares.
void inserted_warn_of_unknowns(Program *after, Place range);

#endif
