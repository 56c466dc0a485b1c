// The commits that the current branch has and upstream lacks, with the files that they touch.
#ifndef REPO_BRANCH_H
#define REPO_BRANCH_H

#include "repo/objects.h"

typedef struct {
  const char *commit;
  GHashTable
      *files; // Path -> Source, for each touched text file that it has. Unchanged ones are shared.
  GHashTable *modes; // Path -> its mode.
} Version;

typedef struct {
  const WorkTree *tree;
  const char *name; // Empty if HEAD is detached.
  const char *upstream;
  GPtrArray *versions; // The merge base, and then each commit.
  GPtrArray *paths;
} Branch;

// NULL, with an error, unless the branch is one line of commits and git is ready to rebase it.
const Branch *branch_open(Arena *arena, const WorkTree *tree, const char *upstream,
                          Diagnostics *diagnostics);

// Refuses if git is amid other work, or a tracked file has uncommitted edits.
bool branch_is_ready(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

// The git command whose commit is yet to be made, such as "merge"; NULL if there is none.
const char *branch_unfinished_pick(Arena *arena, const WorkTree *tree);
void branch_refuse_unfinished(const char *command, Diagnostics *diagnostics);

static inline const Version *branch_base(const Branch *branch) {
  return branch->versions->pdata[0];
}

static inline const Version *branch_tip(const Branch *branch) {
  return branch->versions->pdata[branch->versions->len - 1];
}

#endif
