// Ends a write that has not run its course, in either direction. Neither overwrites a later edit or
// drops a later commit: each looks first, and refuses with nothing changed.
#ifndef WRITE_SETTLE_H
#define WRITE_SETTLE_H

#include "write/journal.h"

// Whether the branch has the journal's commit.
bool settle_has_landed(Arena *arena, const Journal *journal);

// Whether every file has the change, and later edits keep it from being taken back.
bool settle_must_stay(Arena *arena, const Journal *journal);

// What the user has changed since, as a sentence; NULL if all is as the write left it.
const char *settle_later_work(Arena *arena, const Journal *journal);

// These remove the journal, or refuse.
bool settle_finish(Arena *arena, Journal *journal, Diagnostics *diagnostics);
bool settle_undo(Arena *arena, const Journal *journal, Diagnostics *diagnostics);

#endif
