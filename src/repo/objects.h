// Files as git stores them. Unlike libgit2, the git program fetches what a partial clone lacks.
#ifndef REPO_OBJECTS_H
#define REPO_OBJECTS_H

#include "repo/worktree.h"

typedef struct {
  const char *path;   // Interned.
  const char *object; // NULL where there is no regular file.
  const char *mode;
  const char *entry; // "MODE OBJECT", interned, also of a link or submodule. NULL for no file.
} StoredFile;

typedef struct {
  StoredFile before, after;
  bool is_unmerged;
} StoredChange;

typedef bool (*PathTest)(const char *path);

// `path` is interned.
StoredFile objects_file(const char *path, const char *mode, const char *object);

// The name of the commit. NULL, with an error, if there is none.
const char *objects_commit(Arena *arena, const WorkTree *tree, const char *revision,
                           Diagnostics *diagnostics);

// The same with no error: empty if there is none. Interned.
const char *objects_find(Arena *arena, const WorkTree *tree, const char *revision);

bool objects_is_ancestor(Arena *arena, const WorkTree *tree, const char *ancestor,
                         const char *commit);

// Runs one of git's diff commands, and gives a `StoredChange *` for each path that `matters`,
// or with NULL for all. Moves are only seen with `-M`.
GPtrArray *objects_diff(Arena *arena, const WorkTree *tree, const char *const *arguments,
                        PathTest matters, Diagnostics *diagnostics);

// The `Source *` of each `StoredFile *`, in order; of fewer after an error.
GPtrArray *objects_read(Arena *arena, const WorkTree *tree, const GPtrArray *files,
                        Diagnostics *diagnostics);

// The file as git would check it out, after filters and line-end conversion. NULL if it is none.
const Source *objects_read_converted(Arena *arena, const WorkTree *tree, const StoredFile *file,
                                     Diagnostics *diagnostics);

// The reverse: stores a text as git would if it were checked out.
StoredFile *objects_store(Arena *arena, const WorkTree *tree, const Source *text, const char *mode,
                          Diagnostics *diagnostics);

#endif
