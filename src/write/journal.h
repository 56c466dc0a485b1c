// The record of a write that is under way. It has both texts of every file, so whoever finds it can
// go either way, and can tell its texts from the user's later edits.
#ifndef WRITE_JOURNAL_H
#define WRITE_JOURNAL_H

#include "write/files.h"

// Stored by number.
typedef enum { GOAL_FILES = 0, GOAL_STAGE = 1, GOAL_COMMIT = 2 } WriteGoal;

typedef struct {
  const WorkTree *tree;
  const char *file;
  GPtrArray *writes; // FileWrite *
  WriteGoal goal;
  const char *message; // Of the commit.
  unsigned commits_to_follow;
  // git's state at the start. The first two are interned, and empty if there is none.
  const char *head, *branch;
  const char *staged; // A line for each path at which the index differs from `head`.
  const char *commit; // Interned. Set before the index or the branch hears of it.
  bool is_version_1;
} Journal;

// A hook may write while the run that started it has its own journal open.
const char *journal_file(const WorkTree *tree, bool is_of_hook);

// A journal that is not yet stored. NULL, with a refusal, if the change may not be written.
Journal *journal_new(Arena *arena, const Change *change, WriteGoal goal, Diagnostics *diagnostics);

// These refuse if they fail.
bool journal_store(const Journal *journal, Diagnostics *diagnostics);
bool journal_end(const Journal *journal, Diagnostics *diagnostics);

// NULL if there is none. A damaged one has no writes.
Journal *journal_load(Arena *arena, const WorkTree *tree, const char *file);

// The `StoredChange *` from the journal's `head` to the index as it is now.
GPtrArray *journal_staged_changes(Arena *arena, const Journal *journal, Diagnostics *diagnostics);

// Whether the index is as at the start, but for what the write itself stages.
bool journal_has_same_index(Arena *arena, const Journal *journal);

#endif
