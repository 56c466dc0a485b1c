// The forms in which `check` reports. Each takes a list of `Problem *`.
#ifndef CLI_PRINT_PROBLEMS_H
#define CLI_PRINT_PROBLEMS_H

#include "cli/command.h"

// As diagnostics, which also sets the exit status.
void print_problems(const GPtrArray *problems, Diagnostics *diagnostics);

json_t *json_of_problems(const GPtrArray *problems);

// These go to standard output, and leave out what is fixed.
void print_sarif(const GPtrArray *problems, bool has_run);
void print_github(Arena *arena, const GPtrArray *problems);

#endif
