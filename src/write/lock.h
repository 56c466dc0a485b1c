// Keeps other writers, and signals, out of the way of a run that writes. No crash leaves this lock
// behind. git's own lock files do not name their owner, so none of those is ever removed.
#ifndef WRITE_LOCK_H
#define WRITE_LOCK_H

#include "repo/worktree.h"

typedef enum {
  WRITER_NONE,
  WRITER_OTHER,
  WRITER_ANCESTOR, // This process was started by it, as through a hook.
} Writer;

// Who else is alive and has the tree. Takes no lock.
Writer lock_writer(const WorkTree *tree);

typedef struct TreeLock TreeLock;

// Takes the tree for this process, its git programs and their hooks. NULL if another has it.
TreeLock *lock_try(Arena *arena, const WorkTree *tree);
void lock_release(TreeLock *lock);

// While they are held, an interrupt ends only our children, and a limit on the size of files
// becomes a plain error. Calls may nest.
void lock_hold_signals(bool holds);

#endif
