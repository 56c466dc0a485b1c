#include "repo/tracked.h"

#include "base/paths.h"
#include "repo/git.h"

#include <string.h>

// A list is the index's stamp, and then for each path one of these, the path and a NUL.
enum { PLAIN_FILE = 'f', SKIPPED_FILE = 's', NO_FILE = 'o' };

// In a sparse checkout, what git says of a path also depends on whether the disk has it.
static uint64_t stamp_of_index(Arena *arena, const WorkTree *tree) {
  struct stat status;
  return g_file_test(path_join(tree->git_folder, "info/sparse-checkout"), G_FILE_TEST_EXISTS) ||
                 stat(worktree_git_path(arena, tree, "index"), &status)
             ? 0
             : worktree_stamp(&status);
}

// A record is "TAG MODE OBJECT STAGE\tPATH". An unmerged path has several in a row.
static GBytes *ask_git(Arena *arena, const WorkTree *tree, uint64_t stamp,
                       Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_new();
  GitCall call = {tree->top, GIT_ARGUMENTS("ls-files", "-z", "-t", "--stage"),
                  .patterns = worktree_patterns(scratch, tree)};
  GString *list = g_string_new_len((const char *)&stamp, sizeof stamp);
  const char *last = "";
  size_t kind_at = 0;
  EACH(const char, record, git_records(scratch, call, diagnostics)) {
    const char *path = strchr(record, '\t') + 1;
    if (strcmp(path, last) != 0) {
      kind_at = list->len;
      g_string_append_len(g_string_append_c(list, NO_FILE), path, (gssize)strlen(path) + 1);
    }
    if (!strncmp(record + 2, "100", 3))
      list->str[kind_at] = *record == 'S' ? SKIPPED_FILE : PLAIN_FILE;
    last = path;
  }
  return arena_own(arena, g_string_free_to_bytes(list), (GDestroyNotify)g_bytes_unref);
}

static GBytes *list_of(Arena *arena, const WorkTree *tree, DiskCache *cache,
                       Diagnostics *diagnostics) {
  uint64_t stamp = cache ? stamp_of_index(arena, tree) : 0;
  const char *key = arena_printf(arena, "tracked %d %s", tree->skips_tests, tree->top);
  GBytes *list = stamp ? disk_cache_get(cache, arena, key) : NULL;
  if (list && !memcmp(g_bytes_get_data(list, NULL), &stamp, sizeof stamp))
    return list;
  list = ask_git(arena, tree, stamp, diagnostics);
  if (stamp && !diagnostics_failed(diagnostics))
    disk_cache_put(cache, key, g_bytes_get_data(list, NULL), g_bytes_get_size(list));
  return list;
}

Tracked tracked_paths(Arena *arena, const WorkTree *tree, DiskCache *cache,
                      Diagnostics *diagnostics) {
  g_autoptr(Arena) scratch = arena_new();
  size_t size = 0;
  const char *list = g_bytes_get_data(list_of(scratch, tree, cache, diagnostics), &size);
  Tracked tracked = {arena_list(arena), arena_list(arena), arena_list(arena)};
  GString *kinds = arena_string(scratch);
  for (size_t at = sizeof(uint64_t); at < size; at += strlen(list + at) + 1) {
    g_string_append_c(kinds, list[at]);
    g_ptr_array_add(tracked.all, (char *)list + at + 1);
  }
  intern_all((const char **)tracked.all->pdata, tracked.all->len);
  for (guint i = 0; i < tracked.all->len; i++) {
    char *path = tracked.all->pdata[i];
    bool is_absent = kinds->str[i] == SKIPPED_FILE &&
                     !g_file_test(worktree_locate(tree, path), G_FILE_TEST_EXISTS);
    if (kinds->str[i] != NO_FILE)
      g_ptr_array_add(is_absent ? tracked.absent : tracked.files, path);
  }
  return tracked;
}
