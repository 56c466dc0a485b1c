// A copy of the user's index, in which git may work without locking or changing theirs.
#ifndef WRITE_SCRATCH_INDEX_H
#define WRITE_SCRATCH_INDEX_H

#include "repo/index.h"

typedef struct {
  const WorkTree *tree;
  const char *file;
  const char *environment[2]; // For the git calls that use it.
} ScratchIndex;

// Refuses if it cannot be made. It must be closed all the same.
ScratchIndex *scratch_index_open(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);
void scratch_index_close(const ScratchIndex *index);

// Removes the copies that killed runs have left. The caller has the tree's lock.
void scratch_index_sweep(Arena *arena, const WorkTree *tree);

// Has git look at the files of these paths, or with NULL of all, although `skip-worktree` or
// `assume-unchanged` hides them. Returns the `StoredFile *` of the skipped ones that the disk
// lacks.
GPtrArray *scratch_index_unhide(Arena *arena, const ScratchIndex *index, const GPtrArray *paths,
                                Diagnostics *diagnostics);

#endif
