// What a killed run has left: a write, a write of one of its hooks, or a rebase.
#ifndef WRITE_RECOVERY_H
#define WRITE_RECOVERY_H

#include "repo/worktree.h"

// Whether a run has a journal, or has left one. That is cheap to ask.
bool recovery_has_journal(const WorkTree *tree);

// A line on each thing that is pending. Nothing is written, and no lock taken.
GPtrArray *recovery_describe(Arena *arena, const WorkTree *tree);

typedef enum {
  RECOVER_IF_UNTOUCHED, // Only if the user has changed nothing since. Undoes unless git was done.
  RECOVER_FINISH,
  RECOVER_UNDO,
  RECOVER_FORGET, // Leaves the files, the index and HEAD as they are.
} RecoveryWay;

// Ends all that is pending, and says so in notes; or refuses. The caller has the tree's lock.
// Returns whether anything was pending.
bool recovery_run(Arena *arena, const WorkTree *tree, RecoveryWay way, Diagnostics *diagnostics);

#endif
