// The pre-commit hook. A user's own moves aside, and ours runs it first. A manager's stays.
#ifndef HOOK_INSTALL_H
#define HOOK_INSTALL_H

#include "repo/worktree.h"

typedef struct {
  const char *path;  // NULL after an error; otherwise the next commit runs the check.
  const char *lines; // What a note asks the user to add to a file that is not ours. May be NULL.
} HookInstallation;

// `command` has the words that the hook runs.
HookInstallation hook_install(Arena *arena, const WorkTree *tree, const GPtrArray *command,
                              Diagnostics *diagnostics);

// Returns the path of the hook that it removed, or NULL if ours is not installed.
const char *hook_uninstall(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

#endif
