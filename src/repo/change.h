// A finished migration, and the ways to deliver it.
#ifndef REPO_CHANGE_H
#define REPO_CHANGE_H

#include "repo/snapshot.h"

typedef struct {
  Snapshot *before, *after;
  const char *title;
  const char *message; // May be NULL.
} Change;

// One file of a change. A side that lacks it is NULL, and a moved file's sides differ in path.
typedef struct {
  const Source *before, *after;
  const char *model; // The file before the change whose mode it has.
} FileChange;

// The `FileChange *` of each file that differs, in the order of the paths.
GPtrArray *change_files(Arena *arena, const Change *change);

// A patch for `git apply`, with paths from the top of the work tree.
GString *change_patch(Arena *arena, const Change *change, Diagnostics *diagnostics);

// Writes one mail for `git am` into `folder` for each `Change *`. Returns the files' names.
GPtrArray *change_mail(Arena *arena, const GPtrArray *changes, const char *folder,
                       Diagnostics *diagnostics);

// The library that makes the patches, and its version.
const char *change_library(Arena *arena);

#endif
