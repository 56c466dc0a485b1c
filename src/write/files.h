// Replaces the user's files, each only if it still has the text that the caller has seen.
#ifndef WRITE_FILES_H
#define WRITE_FILES_H

#include "repo/change.h"
#include "repo/durable.h"
#include "repo/reapply.h"

typedef struct {
  const char *path; // Interned.
  TextChange text;
  FileAccess access; // For a file that the disk lacks; one that it has keeps its own.
} FileWrite;

// The `FileWrite *` of each file of the change. NULL, with a refusal, if one may not be written.
GPtrArray *files_of_change(Arena *arena, const Change *change, Diagnostics *diagnostics);

GPtrArray *files_paths(Arena *arena, const GPtrArray *writes);

// Writes every new text beside its file, and only then moves them into place. Refuses at the first
// that fails; the earlier ones stay.
bool files_replace(Arena *arena, const WorkTree *tree, const GPtrArray *writes,
                   Diagnostics *diagnostics);

// Removes the texts that were left beside the files, and the folders that are empty.
bool files_tidy(Arena *arena, const WorkTree *tree, const GPtrArray *writes,
                Diagnostics *diagnostics);

// What the disk has now; NULL if that is no file.
const Source *files_read(Arena *arena, const WorkTree *tree, const char *path);

// Whether the disk has anything at the path.
bool files_has(const WorkTree *tree, const char *path);

// A tracked file or a new source, other than `own`, that was saved after `reference`; NULL if none.
const char *files_saved_since(Arena *arena, const WorkTree *tree, const char *reference,
                              const GPtrArray *own);

#endif
