// A plan is made on the work tree, and committed onto HEAD. An uncommitted edit or a sparse
// checkout can hide a use that HEAD has, so where the two differ the rules are planned on HEAD as
// well.
#ifndef CLI_COMMITTABLE_H
#define CLI_COMMITTABLE_H

#include "cli/command.h"

// The commit onto which each `Migration *` can be committed whole. NULL, with a refusal, if HEAD
// would need other edits.
const char *committable_head(Invocation *invocation, const GPtrArray *migrations);

#endif
