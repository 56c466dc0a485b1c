// How the work tree differs from HEAD. A plan is made on the one and committed onto the other, so
// it only holds if those differences do not touch it.
#ifndef WRITE_UNCOMMITTED_H
#define WRITE_UNCOMMITTED_H

#include "repo/change.h"

typedef struct {
  const char *problem; // The end of a sentence about the path.
  const char *remedy;
  bool is_left_out;
} PathState;

typedef struct {
  const char *head; // Interned.
  // HEAD, if the change might be another there; else NULL. It lacks those files outside a sparse
  // checkout that have none of the change's words.
  Snapshot *committed;
  const char *example; // A path at which the two differ.
  GHashTable *states;  // Path -> PathState, for each that cannot be committed.
} Uncommitted;

// Refuses if git is amid a merge or a pick, or if one of `paths` has uncommitted edits, also where
// the index hides them.
Uncommitted uncommitted_find(Arena *arena, const Change *change, const GPtrArray *paths,
                             const GPtrArray *excluded, Diagnostics *diagnostics);

#endif
