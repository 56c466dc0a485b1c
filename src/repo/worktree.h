// The folder that we work on: a git work tree, or a plain folder.
#ifndef REPO_WORKTREE_H
#define REPO_WORKTREE_H

#include "base/diagnostics.h"
#include "base/disk-cache.h"

#include <sys/stat.h>

typedef struct {
  const char *top;    // Absolute, with no symbolic link in it.
  const char *prefix; // The current folder, from the top.
  bool is_git;
  bool skips_tests; // git is not asked about `test` folders, which hold most of LLVM's files.
  const char *git_folder;
  const char *host; // The top of the repository that ignores this folder. May be NULL.
} WorkTree;

// The tree around a folder. NULL, with an error, if git cannot say.
const WorkTree *worktree_open(Arena *arena, const char *folder, Diagnostics *diagnostics);

// The interned paths of the user's files, in order: those that git tracks or does not ignore,
// outside build folders and outside the folders or globs in `excluded`. The untracked ones are also
// appended to `others`, and those that a sparse checkout leaves out to `absent`.
GPtrArray *worktree_files(Arena *arena, const WorkTree *tree, const GPtrArray *excluded,
                          DiskCache *cache, GPtrArray *others, GPtrArray *absent,
                          Diagnostics *diagnostics);

// The pathspecs that keep git to the files of interest; NULL for all.
GPtrArray *worktree_patterns(Arena *arena, const WorkTree *tree);

// The absolute form of a path from the top. Interned.
const char *worktree_locate(const WorkTree *tree, const char *path);

// The reverse. A file outside the tree keeps its absolute path.
const char *worktree_relate(const WorkTree *tree, const char *file);

// Where this program keeps a file of its own for the length of a write.
const char *worktree_private_file(const WorkTree *tree, const char *name);

// The full name of the current branch; empty if HEAD is detached. Interned.
const char *worktree_branch(Arena *arena, const WorkTree *tree);

// Where git keeps a file or folder of its own, such as "index".
const char *worktree_git_path(Arena *arena, const WorkTree *tree, const char *name);

// Like git, we leave no folder behind that has become empty.
void worktree_prune(const WorkTree *tree, const char *path);

// Why `path` must not be touched, as the end of a sentence; NULL if it may be.
const char *worktree_objection(const WorkTree *tree, const char *path);

// Stands for the content of a file or a folder. 0 if it was saved so lately that the next save
// might not show.
uint64_t worktree_stamp(const struct stat *status);

#endif
