// The paths in git's index. git takes a tenth of a second to list LLVM's, so the list is kept on
// disk for as long as the index keeps its stamp.
#ifndef REPO_TRACKED_H
#define REPO_TRACKED_H

#include "repo/worktree.h"

// Interned paths, in order.
typedef struct {
  GPtrArray *all; // Also those of links and submodules.
  GPtrArray *files;
  GPtrArray *absent; // The files that a sparse checkout leaves out, which are not among `files`.
} Tracked;

// `cache` may be NULL.
Tracked tracked_paths(Arena *arena, const WorkTree *tree, DiskCache *cache,
                      Diagnostics *diagnostics);

#endif
