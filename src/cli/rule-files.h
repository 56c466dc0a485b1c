// Where rules come from.
#ifndef CLI_RULE_FILES_H
#define CLI_RULE_FILES_H

#include "cli/command.h"

// Each `Rule *` of the files and folders that are `named`, which may be NULL.
GPtrArray *rule_files_named(Invocation *invocation, char **named);

// The same; with NULL those of the settings, or else the installed ones.
GPtrArray *rule_files_load(Invocation *invocation, const WorkTree *tree, const Settings *settings,
                           char **named);

// The path of the shipped rule `name` if no file has that name; otherwise `name`.
const char *rule_files_find(Arena *arena, const char *name);

#endif
