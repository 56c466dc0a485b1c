// Paths within the work tree: relative to its top, with `/` between components. The top is "".
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

#include "base/arena.h"

// Whether `tail` is the last whole components of `path`.
bool path_ends_with(const char *path, const char *tail);

// Whether `path` is `folder` or lies below it.
bool path_is_under(const char *path, const char *folder);

// Whether the path lies in one of the folders, or matches one of the globs.
bool path_is_among(const char *path, const GPtrArray *patterns);

// Whether it is at or below one of the paths that a user has named. With none, all are.
bool path_is_chosen(const char *path, const GPtrArray *named);

typedef enum {
  TEST_NONE,
  TEST_UNIT,  // Below `unittests`: it is built like other code.
  TEST_INPUT, // Below `test`: it may be wrong on purpose.
} TestKind;

TestKind path_test_kind(const char *path);
static inline bool path_is_test(const char *path) { return path_test_kind(path) != TEST_NONE; }
static inline bool path_is_test_input(const char *path) {
  return path_test_kind(path) == TEST_INPUT;
}

const char *path_base(const char *path);

// The results are interned.
const char *path_folder(const char *path);

// Folds `.` and `..`. An absolute `name` stands alone; a result above the top starts with `..`.
const char *path_join(const char *folder, const char *name);

// `path` without `tail`, which it must end with.
const char *path_strip(const char *path, const char *tail);

// The way from a folder to a path, with `..` where it needs that.
const char *path_relative(Arena *arena, const char *folder, const char *path);

// The number of leading folders that two paths share.
unsigned path_shared_depth(const char *a, const char *b);

#endif
