// The `git` program, for the jobs that libgit2 gets wrong: reading the index and committing.
#ifndef REPO_GIT_H
#define REPO_GIT_H

#include "base/diagnostics.h"

typedef struct {
  const char *folder;
  const char *const *arguments; // NULL-ended.
  const GPtrArray *paths;       // Follow the arguments, as literal names.
  const char *input;
  size_t input_length;            // 0 for all up to the NUL.
  const GPtrArray *patterns;      // Follow the arguments, as pathspecs.
  const char *editor;             // The command that edits a rebase's list. May be NULL.
  const char *const *environment; // "NAME=VALUE" entries, NULL-ended. May be NULL.
} GitCall;

#define GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
  bool ok;
  const char *output; // Has a NUL after its end.
  size_t length;
  const char *errors;
} GitResult;

// Runs git without a shell. Reports only that it could not be started.
GitResult git_run(Arena *arena, GitCall call, Diagnostics *diagnostics);

// The NUL-ended records that a call with `-z` prints. The second runs it, and reports any failure.
GPtrArray *git_split(Arena *arena, GitResult result);
GPtrArray *git_records(Arena *arena, GitCall call, Diagnostics *diagnostics);

// The same in two halves, so that other work can go on meanwhile. Each job must be finished.
typedef struct GitJob GitJob;
GitJob *git_start(Arena *arena, GitCall call);
GPtrArray *git_finish(GitJob *job, Diagnostics *diagnostics);

// The interned words that a call prints, such as the names of commits. Reports any failure.
GPtrArray *git_words(Arena *arena, GitCall call, Diagnostics *diagnostics);

// The one line that a call prints. NULL, with an error, if it fails.
const char *git_line(Arena *arena, GitCall call, Diagnostics *diagnostics);

#endif
