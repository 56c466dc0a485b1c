// The record of a write that is under way. While it exists, the write can be taken back: by the run
// that fails, or by the one after a run that was killed.
#ifndef REPO_JOURNAL_H
#define REPO_JOURNAL_H

#include "repo/durable.h"
#include "repo/worktree.h"

typedef struct {
  const char *path;
  const Source *before, *after; // NULL on a side that has no such file.
  FileAccess access;
  bool is_left; // Recovery has found other edits in it.
} JournalEntry;

typedef struct {
  const WorkTree *tree;
  GPtrArray *entries;
  // What git is to change once the files are written: `HEAD`, or `:PATH` in the index. Empty if
  // nothing. The write stands when that has changed.
  const char *witness;
  const char *old_value, *branch;
  bool owns_git_locks; // git had none at the start.
  const char *file;
} Journal;

// Stores the paths of a journal that has its first three fields, before texts are prepared beside
// them; and then the texts, before a file is replaced. False, with a refusal, if it cannot.
bool journal_begin(Arena *arena, Journal *journal, Diagnostics *diagnostics);
bool journal_save_texts(const Journal *journal, Diagnostics *diagnostics);

// Lets the write stand. False, with `errno` set, if that cannot be recorded.
bool journal_end(const Journal *journal);

// Ends the journal of a write that has not run its course: takes the write back, unless git has
// done its part. If that fails too, it refuses, and the journal stays.
typedef enum { JOURNAL_UNDONE, JOURNAL_STANDS, JOURNAL_STUCK } JournalOutcome;
JournalOutcome journal_settle(Arena *arena, const Journal *journal, Diagnostics *diagnostics);

// Whether a run has left a journal, or is writing now.
bool journal_exists(const WorkTree *tree);

// Settles what earlier runs have left, and says so. The caller has taken the tree.
void journal_recover(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

// Removes the folders of the entries that are empty, and syncs the rest.
bool journal_tidy_folders(Arena *arena, const Journal *journal);

// Whether the disk has this text at the path, or with NULL nothing.
bool journal_finds(const WorkTree *tree, const char *path, const Source *text);

#endif
