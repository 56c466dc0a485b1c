// Has `git rebase` pick the migrated commits, so that a conflict stops in a state that git knows.
#ifndef WRITE_REPLAY_H
#define WRITE_REPLAY_H

#include "write/rebase-journal.h"

// Refuses if git stops at a conflict. If it fails otherwise, the branch is restored too.
void replay_run(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics);

#endif
