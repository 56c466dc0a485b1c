#include "repo/untracked.h"

#include "base/parallel.h"
#include "base/paths.h"

#include <dirent.h>
#include <string.h>
#include <xxhash.h>

typedef struct {
  const char *path;
  GPtrArray *files, *folders; // The names in it that the index has.
  uint64_t key; // Of those, and then of its stamp too; 0 if that is not to be trusted.
  bool is_clean;
} Folder;

typedef struct {
  Arena *arena; // Guarded by `lock`, like `strangers`.
  const WorkTree *tree;
  GHashTable *by_path;
  GPtrArray *folders;
  GHashTable *clean; // The keys of the folders that were.
  GPtrArray *strangers;
  GMutex lock;
} Walk;

static void add_name(Folder *folder, GPtrArray *names, const char *name) {
  g_ptr_array_add(names, (char *)name);
  folder->key += XXH3_64bits_withSeed(name, strlen(name), names == folder->files);
}

static Folder *folder_at(Walk *walk, const char *path) {
  Folder *folder = g_hash_table_lookup(walk->by_path, path);
  if (folder)
    return folder;
  folder = ARENA_KEEP(walk->arena, Folder, path, arena_list(walk->arena), arena_list(walk->arena));
  g_hash_table_insert(walk->by_path, (char *)path, folder);
  g_ptr_array_add(walk->folders, folder);
  Folder *parent = *path ? folder_at(walk, path_folder(path)) : NULL;
  if (parent)
    add_name(parent, parent->folders, path_base(path));
  return folder;
}

static void add_stranger(Walk *walk, Folder *folder, const char *name) {
  folder->is_clean = false;
  HOLD_LOCK(&walk->lock);
  g_ptr_array_add(walk->strangers, (char *)path_join(folder->path, name));
}

static void read_folder(Walk *walk, Folder *folder, const char *file) {
  g_autoptr(GHashTable) kinds = g_hash_table_new(g_str_hash, g_str_equal);
  EACH(char, name, folder->files)
    g_hash_table_insert(kinds, name, folder->files);
  EACH(char, name, folder->folders)
    g_hash_table_insert(kinds, name, folder->folders);
  DIR *stream = opendir(file);
  folder->is_clean = stream;
  for (const struct dirent *entry; stream && (entry = readdir(stream));)
    if (!g_strv_contains((const char *const[]){".", "..", ".git", NULL}, entry->d_name) &&
        (entry->d_type == DT_UNKNOWN ||
         g_hash_table_lookup(kinds, entry->d_name) !=
             (entry->d_type == DT_DIR ? folder->folders : folder->files)))
      add_stranger(walk, folder, entry->d_name);
  if (stream)
    closedir(stream);
}

static void check_folder(Walk *walk, Folder *folder) {
  g_autofree char *file = g_strconcat(walk->tree->top, "/", folder->path, NULL);
  struct stat status;
  if (lstat(file, &status) || !S_ISDIR(status.st_mode))
    return;
  uint64_t stamp = worktree_stamp(&status);
  folder->key = stamp ? XXH3_64bits_withSeed(&stamp, sizeof stamp, folder->key) : 0;
  folder->is_clean = g_hash_table_contains(walk->clean, &folder->key);
  if (!folder->is_clean)
    read_folder(walk, folder, file);
}

static void check_run(guint first, guint end, void *context) {
  Walk *walk = context;
  for (guint i = first; i < end; i++)
    check_folder(walk, walk->folders->pdata[i]);
}

static void save(const Walk *walk, DiskCache *cache, const char *key) {
  g_autoptr(GArray) keys = g_array_new(false, false, sizeof(uint64_t));
  bool has_new = false;
  EACH(const Folder, folder, walk->folders)
    if (folder->is_clean && folder->key) {
      g_array_append_val(keys, folder->key);
      has_new |= !g_hash_table_contains(walk->clean, &folder->key);
    }
  if (has_new)
    disk_cache_put(cache, key, keys->data, keys->len * sizeof(uint64_t));
}

GPtrArray *untracked_candidates(Arena *arena, const WorkTree *tree, const GPtrArray *tracked,
                                DiskCache *cache) {
  g_autoptr(Arena) scratch = arena_new();
  const char *key = arena_printf(scratch, "clean folders %s", tree->top);
  GBytes *stored = disk_cache_get(cache, scratch, key);
  g_autoptr(GHashTable) clean = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (size_t at = 0; stored && at < g_bytes_get_size(stored); at += sizeof(uint64_t))
    g_hash_table_add(clean, (char *)g_bytes_get_data(stored, NULL) + at);
  Walk walk = {scratch, tree, arena_table(scratch), arena_list(scratch), clean, arena_list(arena)};
  Folder *folder = folder_at(&walk, intern_string(""));
  EACH(const char, path, tracked) {
    size_t length = strlen(folder->path);
    if (path_base(path) != path + length + 1 || strncmp(path, folder->path, length) != 0)
      folder = folder_at(&walk, path_folder(path));
    add_name(folder, folder->files, path_base(path));
  }
  parallel_runs(NULL, walk.folders->len, check_run, &walk);
  save(&walk, cache, key);
  return walk.strangers;
}
