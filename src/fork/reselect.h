// A rule is written for the merge base. The branch may have moved or removed what it names.
#ifndef FORK_RESELECT_H
#define FORK_RESELECT_H

#include "refactor/migrate.h"
#include "repo/branch.h"

// A copy of the rule whose selectors suit `version`, of which `program` is the whole tree.
const Rule *reselect(Program *program, const Rule *rule, const Version *base,
                     const Version *version);

#endif
