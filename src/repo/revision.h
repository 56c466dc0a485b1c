// Commits, and the differences between states of the repository.
#ifndef REPO_REVISION_H
#define REPO_REVISION_H

#include "repo/objects.h"
#include "repo/snapshot.h"

// One file on both sides of a change. A side that lacks it is NULL.
typedef struct {
  const char *path;
  const Source *before, *after;
} FilePair;

// A commit as a snapshot: the disk, with the files that differ taken from git's objects. Only the
// files that `matters` holds for are the commit's. Nothing is written, not even the index.
// NULL, with an error, if there is no such commit.
Snapshot *revision_snapshot(Arena *arena, Snapshot *disk, const char *revision, PathTest matters,
                            Diagnostics *diagnostics);

// The `FilePair *` of each `StoredChange *`. An unmerged one is an error.
GPtrArray *revision_pairs(Arena *arena, const WorkTree *tree, const GPtrArray *changes,
                          Diagnostics *diagnostics);

// The snapshot in which each `FilePair *` is as it was before.
Snapshot *revision_undo(Arena *arena, Snapshot *after, const GPtrArray *pairs);

// The commit at which `own` left `revision`. NULL, with an error, if there is none.
const char *revision_fork_point(Arena *arena, const WorkTree *tree, const char *revision,
                                const char *own, Diagnostics *diagnostics);

// The names of the commits that a commit would now have for parents; none for the first.
GPtrArray *revision_parents(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

#endif
