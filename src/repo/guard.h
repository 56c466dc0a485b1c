// Keeps other runs, and signals, out of the way of a run that writes.
#ifndef REPO_GUARD_H
#define REPO_GUARD_H

#include "repo/worktree.h"

// Takes the tree for this process, its git programs and their hooks. If it is taken, calls
// `on_wait`, and waits. Returns the lock for `guard_unlock`.
int guard_lock(const WorkTree *tree, void (*on_wait)(void));
void guard_unlock(int lock);

// Whether this process was started, as by a hook, from a run that has taken the tree.
bool guard_is_nested(const WorkTree *tree);

// While they are held, an interrupt ends only our children, and a limit on the size of files
// becomes a plain error.
void guard_hold_signals(bool holds);

bool guard_is_git_running(Arena *arena, const WorkTree *tree);

// The lock files of git's index, of HEAD and of its like, and of `branch`, which may be empty.
GPtrArray *guard_git_locks(Arena *arena, const WorkTree *tree, const char *branch);

// Removes those, unless git is running in the tree. Only for a caller whose own git may have died
// with them.
void guard_break_git_locks(Arena *arena, const WorkTree *tree, const char *branch);

#endif
