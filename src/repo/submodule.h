// A submodule that has been moved to another commit.
#ifndef REPO_SUBMODULE_H
#define REPO_SUBMODULE_H

#include "repo/worktree.h"

typedef struct {
  const WorkTree *tree; // NULL, with an error, if it is no submodule or has not moved.
  GPtrArray *commits;   // From the old one to the one that is checked out.
} SubmoduleMove;

// `path` starts at the top. `from` is the old commit; with NULL, the one that HEAD records.
SubmoduleMove submodule_move(Arena *arena, const WorkTree *host, const char *path, const char *from,
                             Diagnostics *diagnostics);

#endif
