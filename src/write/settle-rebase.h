// Ends a rebase that was killed, in either direction, as settle.h does for a write.
#ifndef WRITE_SETTLE_REBASE_H
#define WRITE_SETTLE_REBASE_H

#include "write/rewind.h"

// What the user has changed since, as a sentence; NULL if all is as the rebase left it.
const char *settle_rebase_later_work(Arena *arena, const RebaseProgress *progress);

bool settle_rebase_finish(Arena *arena, const RebaseProgress *progress, Diagnostics *diagnostics);
bool settle_rebase_undo(Arena *arena, const RebaseProgress *progress, Diagnostics *diagnostics);

#endif
