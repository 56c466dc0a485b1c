// Turns the written references of each old name into verdicts.
#ifndef REFACTOR_FOLLOW_CLASSIFY_H
#define REFACTOR_FOLLOW_CLASSIFY_H

#include "edit/findings.h"
#include "refactor/select/group.h"
#include "rule/rule.h"

typedef struct {
  const Step *step;
  SymbolGroup *group;
  const char *new_name;
} Renaming;

// The `Renaming *` of that name whose group has the place; NULL if there is none.
const Renaming *renaming_of(Program *program, const GPtrArray *renamings, const char *name,
                            Place place);

// Completes the group of each `Renaming *`, and appends those of the names that it derives.
void renamings_complete(Program *program, GPtrArray *renamings);

// Where a link should go on from one of the groups, and we cannot tell to what, is unresolved.
void renamings_report_gaps(const GPtrArray *renamings, Verdicts *verdicts);

// The declaration that it starts from; nowhere if that is not known.
Place renaming_origin(const Renaming *renaming);

// Each `Renaming *` has a complete group.
void classify_renamings(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

#endif
