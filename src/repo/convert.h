// The text that git holds a patch against. It is not the file's bytes: with `*.td ident eol=crlf`,
// the line "// $Id: 3f2a $\r\n" is "// $Id$\n" to a patch.
#ifndef REPO_CONVERT_H
#define REPO_CONVERT_H

#include "repo/change.h"

// `git apply` converts the file on disk, and `git am` reads the index.
typedef enum { PATCH_FOR_APPLY, PATCH_FOR_AM } PatchUse;

typedef struct {
  const Source *before, *after; // As in a `FileChange`.
  bool is_executable;
} ConvertedFile;

// A `ConvertedFile *` for each file of the change. The repository is only read.
GPtrArray *convert_change(Arena *arena, const Change *change, PatchUse use,
                          Diagnostics *diagnostics);

#endif
