#include "repo/worktree.h"

#include "base/paths.h"
#include "repo/git.h"
#include "repo/tracked.h"
#include "repo/untracked.h"
#include "system/system.h"

#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

// git tries each path on each file, so with more it is quicker to let it read all folders.
enum { COARSEST_FILE_CLOCK = 2, MOST_CANDIDATES = 64 };

uint64_t worktree_stamp(const struct stat *status) {
  if (status->st_mtime + COARSEST_FILE_CLOCK > time(NULL))
    return 0;
  const int64_t parts[] = {(int64_t)status->st_ino, status->st_size,
                           status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                           status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
  return XXH3_64bits(parts, sizeof parts);
}

static bool has_repository_above(const char *folder) {
  for (;; folder = path_folder(folder)) {
    if (g_file_test(path_join(folder, ".git"), G_FILE_TEST_EXISTS))
      return true;
    if (!strcmp(folder, "/"))
      return false;
  }
}

const WorkTree *worktree_open(Arena *arena, const char *folder, Diagnostics *diagnostics) {
  const char *here = arena_own(arena, realpath(folder, NULL), free);
  if (!here) {
    diag_invalid(diagnostics, NOWHERE, FOLDER_IS_GONE);
    return NULL;
  }
  WorkTree *tree = ARENA_NEW(arena, WorkTree);
  *tree = (WorkTree){.top = here, .prefix = ""};
  if (!g_getenv("GIT_DIR") && !has_repository_above(here))
    return tree;

  GitCall find_top = {here, GIT_ARGUMENTS("rev-parse", "--show-toplevel")};
  WorkTree repository = {git_line(arena, find_top, diagnostics), .is_git = true};
  GitCall find_own = {here, GIT_ARGUMENTS("rev-parse", "--absolute-git-dir")};
  repository.git_folder = repository.top ? git_line(arena, find_own, diagnostics) : NULL;
  if (!repository.git_folder)
    return NULL;
  repository.prefix = worktree_relate(&repository, here);
  // A folder that the repository around it ignores is no part of that repository. Reading the
  // index is slow, and only matters once a pattern matches.
  GitCall is_ignored = {here, GIT_ARGUMENTS("check-ignore", "--quiet", ".")};
  GitCall has_pattern = {here, GIT_ARGUMENTS("check-ignore", "--quiet", "--no-index", ".")};
  if (!*repository.prefix || !git_run(arena, has_pattern, diagnostics).ok ||
      !git_run(arena, is_ignored, diagnostics).ok)
    *tree = repository;
  else
    tree->host = repository.top;
  return tree;
}

const char *worktree_locate(const WorkTree *tree, const char *path) {
  return path_join(tree->top, path);
}

const char *worktree_relate(const WorkTree *tree, const char *file) {
  file = path_join("/", file);
  if (!path_is_under(file, tree->top))
    return file;
  file += strlen(tree->top);
  return intern_string(file + (*file == '/'));
}

const char *worktree_private_file(const WorkTree *tree, const char *name) {
  g_autofree char *own = g_strconcat(tree->is_git ? "" : ".", "tdrefactor-", name, NULL);
  return path_join(tree->is_git ? tree->git_folder : tree->top, own);
}

const char *worktree_branch(Arena *arena, const WorkTree *tree) {
  return git_answer(arena, (GitCall){tree->top, GIT_ARGUMENTS("symbolic-ref", "--quiet", "HEAD")});
}

const char *worktree_git_path(Arena *arena, const WorkTree *tree, const char *name) {
  GitCall call = {tree->top,
                  GIT_ARGUMENTS("rev-parse", "--path-format=absolute", "--git-path", name)};
  return git_answer(arena, call);
}

void worktree_prune(const WorkTree *tree, const char *path) {
  for (path = path_folder(path); *path; path = path_folder(path))
    rmdir(worktree_locate(tree, path));
}

const char *worktree_objection(const WorkTree *tree, const char *path) {
  const char *file = worktree_locate(tree, path);
  char real[PATH_MAX];
  // A file that is yet to be made may lie below a symbolic link.
  const char *existing = file;
  while (!realpath(existing, real))
    existing = path_folder(existing);
  g_autofree char *resolved = g_strconcat(real, "/", file + strlen(existing), NULL);
  const char *inner = worktree_relate(tree, resolved);
  if (*inner == '/')
    return "leads out of the work tree";
  g_autofree char *fenced = g_strdup_printf("/%s/", inner);
  return strcasestr(fenced, "/.git/") ? "leads into .git" : NULL;
}

static void walk_folder(const WorkTree *tree, GPtrArray *files, Diagnostics *diagnostics) {
  FTS *walk = fts_open((char *[]){(char *)tree->top, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
  for (FTSENT *entry; (entry = fts_read(walk));) {
    if (!strcmp(entry->fts_name, ".git"))
      fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_F)
      g_ptr_array_add(files, (char *)worktree_relate(tree, entry->fts_path));
    else if (entry->fts_info == FTS_DNR)
      diag_gap(diagnostics, NOWHERE, FOLDER_NOT_READ, worktree_relate(tree, entry->fts_path),
               g_strerror(entry->fts_errno));
  }
  fts_close(walk);
}

GPtrArray *worktree_patterns(Arena *arena, const WorkTree *tree) {
  if (!tree->skips_tests)
    return NULL;
  GPtrArray *patterns = arena_list(arena);
  g_ptr_array_add(patterns, ":!test/");
  g_ptr_array_add(patterns, ":!*/test/*");
  return patterns;
}

// Returns the untracked files.
static GPtrArray *list_by_git(Arena *arena, const WorkTree *tree, DiskCache *cache,
                              GPtrArray *files, GPtrArray *absent, Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard",
                                           tree->skips_tests ? "--exclude=test/" : NULL)};
  GitJob *walk = !cache || tree->skips_tests ? git_start(arena, call) : NULL;
  Tracked tracked = tracked_paths(arena, tree, cache, diagnostics);
  g_ptr_array_extend(files, tracked.files, NULL, NULL);
  g_ptr_array_extend(absent, tracked.absent, NULL, NULL);
  if (walk)
    return git_finish(walk, diagnostics);
  GPtrArray *candidates = untracked_candidates(arena, tree, tracked.all, cache);
  call.paths = candidates->len <= MOST_CANDIDATES ? candidates : NULL;
  return candidates->len && !diagnostics_failed(diagnostics) ? git_records(arena, call, diagnostics)
                                                             : arena_list(arena);
}

GPtrArray *worktree_files(Arena *arena, const WorkTree *tree, const GPtrArray *excluded,
                          DiskCache *cache, GPtrArray *others, GPtrArray *absent,
                          Diagnostics *diagnostics) {
  GPtrArray *found = arena_list(arena);
  GPtrArray *untracked = arena_list(arena);
  if (tree->is_git)
    untracked = list_by_git(arena, tree, cache, found, absent, diagnostics);
  else
    walk_folder(tree, untracked, diagnostics);

  GPtrArray *builds = arena_list(arena);
  EACH(const char, path, untracked)
    if (g_str_has_suffix(path, "/CMakeCache.txt"))
      g_ptr_array_add(builds, (char *)path_folder(path));
  EACH(const char, path, untracked)
    if (!path_is_among(path, builds))
      g_ptr_array_add(others, (char *)intern_string(path));
  g_ptr_array_extend(found, others, NULL, NULL);

  GPtrArray *files = arena_list(arena);
  EACH(const char, path, found)
    if (!path_is_among(path, excluded))
      g_ptr_array_add(files, (char *)path);
  for (guint i = absent->len; excluded && i-- > 0;)
    if (path_is_among(absent->pdata[i], excluded))
      g_ptr_array_remove_index_fast(absent, i);
  if (absent->len) {
    diag_warn(diagnostics, NOWHERE, SPARSE_CHECKOUT, absent->len, absent->len == 1 ? "" : "s",
              (char *)absent->pdata[0]);
    diag_note(diagnostics, NOWHERE, WIDEN_CHECKOUT);
  }
  if (others->len)
    g_ptr_array_sort(files, compare_texts);
  return files;
}
