// The way back from a `git rebase` that fails or is killed. git's own `--abort` needs its state to
// be whole, and leaves the files that half a checkout has added.
#ifndef REPO_REWIND_H
#define REPO_REWIND_H

#include "repo/branch.h"

// Records where the branch is, before git checks out upstream and these commits. False, with a
// refusal, if it cannot.
bool rewind_begin(Arena *arena, const Branch *branch, const GPtrArray *commits,
                  Diagnostics *diagnostics);

// The commit that git could not pick; empty if it has not stopped at one.
const char *rewind_stopped_at(Arena *arena, const WorkTree *tree);

// Forgets the record, since git has finished, or has stopped at a conflict.
void rewind_end(const WorkTree *tree);

// Puts HEAD and the work tree back on the branch, after git has failed.
void rewind_now(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

// The same for a run that was killed, if the user has not dealt with it. Edits that were made since
// go to the stash. The caller has taken the tree.
bool rewind_is_due(const WorkTree *tree);
void rewind_recover(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

#endif
