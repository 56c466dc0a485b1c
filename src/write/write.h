// Writes a change: all of its files, or none. The caller has the tree's lock.
#ifndef WRITE_WRITE_H
#define WRITE_WRITE_H

#include "repo/change.h"

// Refuses if a file is no longer as `before` has it. Each `Source *` of `staged`, which may be
// NULL, goes into the index in the same step, as it is.
bool write_change(Arena *arena, const Change *change, const GPtrArray *staged,
                  Diagnostics *diagnostics);

// Writes and commits each `Change *` in turn, and returns the new commits' names. A change that
// cannot be committed whole is taken back.
GPtrArray *write_commits(Arena *arena, const GPtrArray *changes, const char *head,
                         Diagnostics *diagnostics);

#endif
