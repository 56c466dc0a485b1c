// The text of our pre-commit hook.
#ifndef HOOK_SCRIPT_H
#define HOOK_SCRIPT_H

#include "base/arena.h"

#define HOOK_NAME "pre-commit"
// The hook that was there before ours.
#define HOOK_EARLIER HOOK_NAME ".before-tdrefactor"
// After the name of the hooks folder, this starts that of the copy in which the earlier hook runs.
#define HOOK_COPY ".tdrefactor-"

// `command` has the words of the check. With `repository`, a git folder, other repositories skip
// it.
const char *hook_script(Arena *arena, const GPtrArray *command, const char *repository);

// The words as one line for the shell.
const char *hook_script_line(Arena *arena, const GPtrArray *words);

// These know the hook of any version.
bool hook_script_is_ours(const char *text);
bool hook_script_is_edited(Arena *arena, const char *text);

// The `repository` that it was made with, or NULL.
const char *hook_script_repository(Arena *arena, const char *text);

#endif
