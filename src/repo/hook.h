// The pre-commit hook. One that is there already moves aside, and ours runs it first.
#ifndef REPO_HOOK_H
#define REPO_HOOK_H

#include "repo/worktree.h"

// `command` has the words that the hook runs. Returns the hook's path, or NULL after an error.
const char *hook_install(Arena *arena, const WorkTree *tree, const GPtrArray *command,
                         Diagnostics *diagnostics);

// Returns the path of the hook that it removed, or NULL if ours is not installed.
const char *hook_uninstall(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

#endif
