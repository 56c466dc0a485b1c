// The record of a `git rebase` that we have started.
#ifndef WRITE_REBASE_JOURNAL_H
#define WRITE_REBASE_JOURNAL_H

#include "write/picks.h"

typedef struct {
  const WorkTree *tree;
  const char *branch, *tip, *upstream; // Interned. The first is empty if HEAD was detached.
  const GPtrArray *picks;
} RebaseJournal;

const char *rebase_journal_file(const WorkTree *tree);

// These refuse if they fail.
bool rebase_journal_store(const RebaseJournal *journal, Diagnostics *diagnostics);
bool rebase_journal_end(const WorkTree *tree, Diagnostics *diagnostics);

// NULL unless git is still amid that rebase. One that waits at a conflict is the user's now, and so
// is one that they have started since.
const RebaseJournal *rebase_journal_load(Arena *arena, const WorkTree *tree);

// The pick that `REBASE_HEAD` or `CHERRY_PICK_HEAD` names; NULL if it is none of ours.
const Pick *rebase_journal_pick_at(Arena *arena, const RebaseJournal *journal, const char *ref);

#endif
