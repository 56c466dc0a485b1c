// git's index, which only the git program reads in all its forms.
#ifndef REPO_INDEX_H
#define REPO_INDEX_H

#include "repo/revision.h"

// The `FilePair *` of what is staged, against a commit or with NULL against none.
GPtrArray *index_changes(Arena *arena, const WorkTree *tree, const char *commit, PathTest matters,
                         Diagnostics *diagnostics);

// The staged files that matter and match any `patterns`, and no others. Those that the disk has as
// they are staged are read from there, in which only line ends may differ.
Snapshot *index_snapshot(Arena *arena, const WorkTree *tree, const GPtrArray *excluded,
                         const GPtrArray *patterns, PathTest matters, Diagnostics *diagnostics);

// One staged file; NULL if there is none.
const Source *index_read(Arena *arena, const WorkTree *tree, const char *path,
                         Diagnostics *diagnostics);

// The objects of HEAD that a partial clone has not fetched, as a set of interned names.
GHashTable *index_unfetched(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics);

typedef struct {
  StoredFile file;
  bool skips_work_tree, is_assumed_unchanged;
} IndexEntry;

// In what follows, `environment` names another index than the user's, or is NULL.

// Path -> `IndexEntry *`, for those of `paths`; or with NULL for those that have a flag.
GHashTable *index_entries(Arena *arena, const WorkTree *tree, const char *const *environment,
                          const GPtrArray *paths, Diagnostics *diagnostics);

// Stages or removes each `StoredFile *`, in one step, and keeps its flags. The disk is not read.
void index_put(Arena *arena, const WorkTree *tree, const char *const *environment,
               const GPtrArray *files, Diagnostics *diagnostics);

// Sets or clears a flag, by that option of `git update-index`.
void index_flag(Arena *arena, const WorkTree *tree, const char *const *environment,
                const char *option, const GPtrArray *paths, Diagnostics *diagnostics);

// Until then, git's plumbing takes the files of new entries for edited.
void index_refresh(Arena *arena, const WorkTree *tree);

// The tracked paths with staged or unstaged edits. Nothing is written.
GPtrArray *index_dirty_paths(Arena *arena, const WorkTree *tree, const char *const *environment,
                             Diagnostics *diagnostics);

#endif
