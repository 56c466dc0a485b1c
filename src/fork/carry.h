// Migrates every version of a branch. Only the files that the branch touches matter, since the
// merge takes all others from upstream.
#ifndef FORK_CARRY_H
#define FORK_CARRY_H

#include "refactor/migrate.h"
#include "repo/branch.h"

typedef struct {
  GPtrArray *results;  // As `picks_prepare` takes them.
  GPtrArray *findings; // Of the tip, on the lines that the branch wrote.
  unsigned migrations; // How many versions had to be bound and evaluated.
} MigratedBranch;

// Applies each `Rule *` in turn. Refuses what `apply` would refuse at the tip.
MigratedBranch migrate_branch(Workspace *workspace, Request *request, const Branch *branch,
                              const GPtrArray *rules, bool proves);

#endif
