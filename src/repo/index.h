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

// Stages each `Source *` in place of the tracked file of its path. The disk is not read.
void index_stage(Arena *arena, const WorkTree *tree, const GPtrArray *sources,
                 Diagnostics *diagnostics);

#endif
