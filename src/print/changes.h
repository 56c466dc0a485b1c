// The result of `diff`, for people, for a pull request and for scripts.
#ifndef PRINT_CHANGES_H
#define PRINT_CHANGES_H

#include "diff/diff.h"

#include <jansson.h>

// Each takes the `ChangeGroup *`. Without `lists_all`, a group names only its first records.
void print_changes(Arena *arena, const GPtrArray *groups, bool lists_all);
void print_changes_as_markdown(Arena *arena, const GPtrArray *groups, bool lists_all);
json_t *json_of_changes(const GPtrArray *groups);

#endif
