// Lines of commits.
#ifndef REPO_HISTORY_H
#define REPO_HISTORY_H

#include "repo/revision.h"

// The names of the commits from `base` to `tip`, both included, along first parents.
GPtrArray *history_between(Arena *arena, const WorkTree *tree, const char *base, const char *tip,
                           Diagnostics *diagnostics);

// The same for `REV`, from its parent, or for `REV..REV`, from where the two part. A first commit
// stands alone. NULL, with an error, if a commit is unknown or a shallow clone lacks one.
GPtrArray *history_of_range(Arena *arena, const WorkTree *tree, const char *range,
                            Diagnostics *diagnostics);

// Whether the file is absent, or can be read as lines.
bool history_is_text(const Source *source);

// The `FilePair *` of each text file that differs. The sides of a moved file differ in path.
GPtrArray *history_pairs(Arena *arena, const WorkTree *tree, const char *from, const char *to,
                         PathTest matters, const GPtrArray *excluded, Diagnostics *diagnostics);

// The short name and the subject.
const char *history_describe(Arena *arena, const WorkTree *tree, const char *commit,
                             Diagnostics *diagnostics);

#endif
