// git's search for untracked files reads every folder, which takes a third of the time of a rename.
// A folder that held only tracked files still does, unless its stamp or those files have changed.
#ifndef REPO_UNTRACKED_H
#define REPO_UNTRACKED_H

#include "base/disk-cache.h"
#include "repo/worktree.h"

// The paths of the files and folders that are not in the index, and lie beside one that is. git
// must still say which of them it ignores. `tracked` has each path of the index, in order.
GPtrArray *untracked_candidates(Arena *arena, const WorkTree *tree, const GPtrArray *tracked,
                                DiskCache *cache);

#endif
