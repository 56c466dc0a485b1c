#include "write/scratch-index.h"

#include "base/paths.h"
#include "write/files.h"

#include <gio/gio.h>
#include <unistd.h>

// A hook may make one while the run that commits has its own.
static const char *file_prefix(const WorkTree *tree) {
  return worktree_private_file(tree, "index-");
}

// The copy keeps the index's time, by which git knows which entries it cannot trust.
ScratchIndex *scratch_index_open(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  const char *file = arena_printf(arena, "%s%d", file_prefix(tree), getpid());
  g_autoptr(GFile) from =
      g_vfs_get_file_for_path(g_vfs_get_local(), worktree_git_path(arena, tree, "index"));
  g_autoptr(GFile) to = g_vfs_get_file_for_path(g_vfs_get_local(), file);
  g_autoptr(GError) error = NULL;
  if (!g_file_copy(from, to, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, &error) &&
      error->code != G_IO_ERROR_NOT_FOUND)
    diag_refuse(diagnostics, NOWHERE, CANNOT_COPY_INDEX, file, error->message);
  return ARENA_KEEP(arena, ScratchIndex, tree, file,
                    {arena_printf(arena, "GIT_INDEX_FILE=%s", file)});
}

void scratch_index_close(const ScratchIndex *index) {
  g_autofree char *lock = g_strconcat(index->file, ".lock", NULL);
  unlink(lock);
  unlink(index->file);
}

void scratch_index_sweep(Arena *arena, const WorkTree *tree) {
  g_autoptr(GDir) folder = tree->is_git ? g_dir_open(tree->git_folder, 0, NULL) : NULL;
  for (const char *name; folder && (name = g_dir_read_name(folder));)
    if (g_str_has_prefix(name, path_base(file_prefix(tree))))
      unlink(arena_printf(arena, "%s/%s", tree->git_folder, name));
}

GPtrArray *scratch_index_unhide(Arena *arena, const ScratchIndex *index, const GPtrArray *paths,
                                Diagnostics *diagnostics) {
  const WorkTree *tree = index->tree;
  GHashTable *entries = index_entries(arena, tree, index->environment, paths, diagnostics);
  GPtrArray *skipped = arena_list(arena);
  GPtrArray *assumed = arena_list(arena);
  GPtrArray *absent = arena_list(arena);
  EACH(char, path, table_keys(arena, entries)) {
    IndexEntry *entry = g_hash_table_lookup(entries, path);
    if (entry->skips_work_tree && !paths && !files_has(tree, path))
      g_ptr_array_add(absent, &entry->file);
    else if (entry->skips_work_tree)
      g_ptr_array_add(skipped, path);
    if (entry->is_assumed_unchanged)
      g_ptr_array_add(assumed, path);
  }
  index_flag(arena, tree, index->environment, "--no-skip-worktree", skipped, diagnostics);
  index_flag(arena, tree, index->environment, "--no-assume-unchanged", assumed, diagnostics);
  return absent;
}
