// Commits a journal's files. `git commit` would commit whatever its hooks and filters leave of
// them, and has moved the branch before anyone can look. So its steps are taken one by one: the
// hooks run on a scratch index, the result is checked, and only then do the index and the branch
// change.
#ifndef WRITE_COMMIT_H
#define WRITE_COMMIT_H

#include "write/journal.h"

// Commits each `FileWrite *` on top of the journal's `head`, and records that in the journal.
// Refuses if a hook declines, if the commit would lack some of the change, or if HEAD has moved.
bool commit_make(Arena *arena, Journal *journal, const GPtrArray *writes, Diagnostics *diagnostics);

// Runs the hook that follows a commit.
void commit_announce(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

// Takes the index from one commit to another at each path where it has nothing else staged.
void commit_move_index(Arena *arena, const WorkTree *tree, const char *from, const char *to,
                       Diagnostics *diagnostics);

#endif
