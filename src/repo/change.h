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

// What git does once the files are written. If that fails, the write is taken back.
typedef struct {
  const char *witness; // The revision that it changes: `HEAD`, or `:PATH`.
  bool (*run)(void *context, Diagnostics *diagnostics);
  void *context;
} Sequel;

// Changes all the files on disk or none. Refuses if one is no longer as `before` has it. `sequel`
// may be NULL.
bool change_write(Arena *arena, const Change *change, const Sequel *sequel,
                  Diagnostics *diagnostics);

// Writes and commits each `Change *` in turn, and returns the new commits' names. A change that
// git declines is taken back.
GPtrArray *change_commit(Arena *arena, const GPtrArray *changes, Diagnostics *diagnostics);

// The library that makes the patches, and its version.
const char *change_library(Arena *arena);

#endif
