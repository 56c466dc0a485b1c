// Files as git stores them. Unlike libgit2, the git program fetches what a partial clone lacks.
#ifndef REPO_OBJECTS_H
#define REPO_OBJECTS_H

#include "repo/worktree.h"

typedef struct {
  const char *path;   // Interned.
  const char *object; // NULL where there is no regular file.
  const char *mode;
} StoredFile;

typedef struct {
  StoredFile before, after;
  bool is_unmerged;
} StoredChange;

typedef bool (*PathTest)(const char *path);

// The name of the commit. NULL, with an error, if there is none.
const char *objects_commit(Arena *arena, const WorkTree *tree, const char *revision,
                           Diagnostics *diagnostics);

// Runs one of git's diff commands, and gives a `StoredChange *` for each path that `matters`,
// or with NULL for all. Moves are only seen with `-M`.
GPtrArray *objects_diff(Arena *arena, const WorkTree *tree, const char *const *arguments,
                        PathTest matters, Diagnostics *diagnostics);

// The `Source *` of each `StoredFile *`, in order; of fewer after an error.
GPtrArray *objects_read(Arena *arena, const WorkTree *tree, const GPtrArray *files,
                        Diagnostics *diagnostics);

#endif
