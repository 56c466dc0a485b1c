// The commits that a rebase is to pick: the branch's own, with files replaced. The changed ones are
// written as copies that no ref leads to.
#ifndef WRITE_PICKS_H
#define WRITE_PICKS_H

#include "repo/branch.h"

typedef struct {
  const char *description;       // Of the original commit.
  const char *original, *commit; // Interned.
  // Set by a rehearsal: the tree that picking it gives, and the paths that are in conflict.
  const char *tree;
  GPtrArray *conflicts;
} Pick;

Pick *pick_new(Arena *arena, const WorkTree *tree, const char *original, const char *commit);

// `results` has a table for each version: a touched path -> the Source, of any path, in its place.
// Returns a `Pick *` for each but the base.
GPtrArray *picks_prepare(Arena *arena, const Branch *branch, const GPtrArray *results,
                         Diagnostics *diagnostics);

// The same, each rehearsed on the one before, with nothing written to the repository. After a
// conflict it goes on with the markers in place.
GPtrArray *picks_try(Arena *arena, const Branch *branch, const GPtrArray *results,
                     Diagnostics *diagnostics);

// Merges in memory, onto a commit or a tree.
void pick_rehearse(Arena *arena, const WorkTree *tree, const char *onto, Pick *pick,
                   Diagnostics *diagnostics);

#endif
