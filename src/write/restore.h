// Takes the index and the files back from a checkout that git has left half done. `git reset
// --hard` would discard what the user has done meanwhile. So a file goes back only if it has a
// content that git gave it. Otherwise it keeps the user's edit, and loses only git's part.
#ifndef WRITE_RESTORE_H
#define WRITE_RESTORE_H

#include "repo/worktree.h"

typedef struct Restoration Restoration;

// `trees` has the commit to go back to, and then each tree that git may have been checking out.
Restoration *restore_plan(Arena *arena, const WorkTree *tree, const GPtrArray *trees,
                          Diagnostics *diagnostics);

// The paths at which those trees differ.
const GPtrArray *restore_paths(const Restoration *restoration);

// A tracked path with an edit of the user's, staged or not; NULL if there is none.
const char *restore_edited_path(const Restoration *restoration);

// The paths in which such an edit cannot be told from git's part. They stay as they are.
const GPtrArray *restore_tangled_paths(const Restoration *restoration);

void restore_apply(const Restoration *restoration, Diagnostics *diagnostics);

#endif
