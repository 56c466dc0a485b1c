// Replays a branch whose commits have had files replaced. The changed commits are written as loose
// ends, and `git rebase` picks them, so that a conflict stops in a state that git knows.
#ifndef REPO_REPLAY_H
#define REPO_REPLAY_H

#include "repo/branch.h"

typedef struct {
  const char *description; // Of the original commit.
  const char *original, *commit, *parent;
  GPtrArray *conflicts; // Paths; set by `replay_rehearse`.
} Pick;

// `results` has a table for each version: a touched path -> the Source, of any path, in its place.
// Returns a `Pick *` for each but the base. No ref changes.
GPtrArray *replay_prepare(Arena *arena, const Branch *branch, const GPtrArray *results,
                          Diagnostics *diagnostics);

// Merges in memory. After a conflict it goes on with the markers in place.
void replay_rehearse(Arena *arena, const Branch *branch, const GPtrArray *picks,
                     Diagnostics *diagnostics);

// Refuses if git stops at a conflict. If it fails otherwise, the branch is restored too.
void replay_run(Arena *arena, const Branch *branch, const GPtrArray *picks,
                Diagnostics *diagnostics);

#endif
