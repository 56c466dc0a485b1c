#include "write/files.h"

#include "base/paths.h"
#include "base/words.h"
#include "system/system.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const char *path, Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, CANNOT_WRITE, path, g_strerror(errno));
  return false;
}

const Source *files_read(Arena *arena, const WorkTree *tree, const char *path) {
  g_autofree char *text = NULL;
  size_t length = 0;
  return g_file_get_contents(worktree_locate(tree, path), &text, &length, NULL)
             ? source_new(arena, path, text, length)
             : NULL;
}

bool files_has(const WorkTree *tree, const char *path) {
  return !lstat(worktree_locate(tree, path), &(struct stat){0});
}

static bool is_as_planned(const WorkTree *tree, const FileWrite *write, Diagnostics *diagnostics) {
  g_autoptr(Arena) arena = arena_new();
  if (write->text.from ? texts_equal(files_read(arena, tree, write->path), write->text.from)
                       : !files_has(tree, write->path))
    return true;
  diag_refuse(diagnostics, NOWHERE, FILE_CHANGED_MEANWHILE, write->path);
  diag_note(diagnostics, NOWHERE, RUN_AGAIN);
  return false;
}

static FileAccess access_of(const struct stat *status) {
  return (FileAccess){status->st_mode, status->st_uid, status->st_gid};
}

GPtrArray *files_of_change(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *writes = arena_list(arena);
  EACH(const char, path, snapshot_differences(change->before, change->after)) {
    FileWrite *write =
        ARENA_KEEP(arena, FileWrite, path,
                   {snapshot_read(change->before, path), snapshot_read(change->after, path)});
    const char *model = worktree_locate(tree, snapshot_model(change->after, change->before, path));
    struct stat status;
    if (!is_as_planned(tree, write, diagnostics))
      return NULL;
    if (stat(model, &status) || (write->text.from && access(model, W_OK))) {
      fail(path, diagnostics);
      return NULL;
    }
    write->access = access_of(&status);
    g_ptr_array_add(writes, write);
  }
  return writes;
}

GPtrArray *files_paths(Arena *arena, const GPtrArray *writes) {
  GPtrArray *paths = arena_list(arena);
  EACH(const FileWrite, write, writes)
    g_ptr_array_add(paths, (char *)write->path);
  return paths;
}

static bool prepare(const WorkTree *tree, const FileWrite *write) {
  const char *file = worktree_locate(tree, write->path);
  struct stat status;
  FileAccess access = stat(file, &status) ? write->access : access_of(&status);
  return !g_mkdir_with_parents(path_folder(file), 0777) &&
         durable_prepare(file, write->text.to->text, write->text.to->length, access);
}

bool files_replace(Arena *arena, const WorkTree *tree, const GPtrArray *writes,
                   Diagnostics *diagnostics) {
  EACH(const FileWrite, write, writes)
    if (write->text.to && !prepare(tree, write))
      return fail(write->path, diagnostics);
  EACH(const FileWrite, write, writes) {
    const char *file = worktree_locate(tree, write->path);
    if (!is_as_planned(tree, write, diagnostics))
      return false;
    if (write->text.to ? !durable_place(file) : unlink(file) != 0)
      return fail(write->path, diagnostics);
  }
  return files_tidy(arena, tree, writes, diagnostics);
}

bool files_tidy(Arena *arena, const WorkTree *tree, const GPtrArray *writes,
                Diagnostics *diagnostics) {
  GHashTable *folders = arena_table(arena);
  EACH(const FileWrite, write, writes) {
    if (!durable_drop(worktree_locate(tree, write->path)))
      return fail(write->path, diagnostics);
    worktree_prune(tree, write->path);
    for (const char *folder = write->path; *folder;) {
      folder = path_folder(folder);
      g_hash_table_add(folders, (char *)worktree_locate(tree, folder));
    }
  }
  EACH(const char, folder, table_keys(arena, folders))
    if (!durable_sync(folder))
      return fail(folder, diagnostics);
  return true;
}

static int64_t time_of(const char *file) {
  struct stat status;
  return lstat(file, &status)
             ? 0
             : status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
}

// Other new files, such as logs, cannot depend on a name.
const char *files_saved_since(Arena *arena, const WorkTree *tree, const char *reference,
                              const GPtrArray *own) {
  GPtrArray *untracked = arena_list(arena);
  const GPtrArray *paths =
      worktree_files(arena, tree, NULL, NULL, untracked, arena_list(arena), diagnostics_new(arena));
  GHashTable *passed = words_set(arena, own);
  EACH(char, path, untracked)
    if (language_of(path) == LANGUAGE_TEXT)
      g_hash_table_add(passed, path);
  int64_t start = time_of(reference);
  EACH(const char, path, paths)
    if (!g_hash_table_contains(passed, path) && time_of(worktree_locate(tree, path)) > start)
      return path;
  return NULL;
}
