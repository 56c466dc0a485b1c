// A commit as a snapshot: the disk, with the files that differ taken from git's objects.
#ifndef REPO_REVISION_H
#define REPO_REVISION_H

#include "repo/snapshot.h"

// Only the files that `matters` holds for are the commit's. Nothing is written, not even the index.
// NULL, with an error, if there is no such commit.
Snapshot *revision_snapshot(Arena *arena, Snapshot *disk, const char *revision,
                            bool (*matters)(const char *path), Diagnostics *diagnostics);

#endif
