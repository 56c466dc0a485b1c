// The way back from a `git rebase` that has failed or was killed. git's own `--abort` discards the
// edits and the commits that the user has made meanwhile.
#ifndef WRITE_REWIND_H
#define WRITE_REWIND_H

#include "write/rebase-journal.h"
#include "write/restore.h"

// How far git had come, and what the user has done since.
typedef struct {
  const RebaseJournal *journal;
  const char *head;
  const char *tip;   // Of the branch, now.
  bool is_elsewhere; // The user has checked out something else.
  bool has_landed;   // git has moved the branch, which it does last and in one step.
  guint replayed;    // The number of picks that git has committed.
  GPtrArray *later;  // The user's commits on top of those.
  GPtrArray *trees;  // Those that git may have been checking out.
} RebaseProgress;

RebaseProgress rewind_survey(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics);

// The plan that takes the files to `commit`. NULL if they are no longer the rebase's.
Restoration *rewind_plan(Arena *arena, const RebaseProgress *progress, const char *commit,
                         Diagnostics *diagnostics);

// Carries that out, puts HEAD on the branch at `commit`, and ends the rebase and its journal.
bool rewind_to(Arena *arena, const RebaseProgress *progress, const char *commit,
               const Restoration *plan, Diagnostics *diagnostics);

// Whether rewinding would leave the user's later commits with no branch or tag.
bool rewind_strands_commits(Arena *arena, const RebaseProgress *progress);

// Gives them a branch, and returns its name.
const char *rewind_keep_commits(Arena *arena, const RebaseProgress *progress,
                                Diagnostics *diagnostics);

#endif
