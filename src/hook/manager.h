// The programs that own a repository's hooks, and how each is told to run our check.
#ifndef HOOK_MANAGER_H
#define HOOK_MANAGER_H

#include "base/arena.h"

typedef struct {
  const char *name;
  const char *mark;          // A pattern that finds it in the path or the text of its hook.
  const char *slot;          // The file beside its hook that it also runs. May be NULL.
  const char *configuration; // Where the lines go.
  const char *lines;         // YAML, with `%s` for the command. NULL for a shell script.
} HookManager;

// NULL if the hook is no manager's. `path` is the one that git runs.
const HookManager *hook_manager_of(Arena *arena, const char *path, const char *text);

// What to add to its configuration, or with no manager, to a shell script. They may be shared with
// other machines, so they name the program without its folder.
const char *hook_manager_lines(Arena *arena, const HookManager *manager, const GPtrArray *command);

#endif
