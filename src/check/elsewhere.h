// Whether a C++ name that the tree no longer declares may come from somewhere else. In doubt it
// may.
#ifndef CHECK_ELSEWHERE_H
#define CHECK_ELSEWHERE_H

#include "program/program.h"

// From a header outside the tree that the file includes, however indirectly.
bool elsewhere_in_outside_header(Program *program, const char *path, const char *name);

// From a generated file that it includes: as `getMaxLen` does from `$max_len` or `"getMaxLen"`.
bool elsewhere_in_generated_code(Program *program, const char *path, const char *name);

// The folders that the file's generated includes are named after.
GPtrArray *elsewhere_generated_folders(Arena *arena, Program *program, const char *path);

#endif
