#include "repo/change.h"

GPtrArray *change_files(Arena *arena, const Change *change) {
  const GPtrArray *paths = snapshot_differences(change->before, change->after);
  GHashTable *heirs = arena_table(arena); // A path that is gone -> the new one of its file.
  EACH(char, path, paths) {
    const char *model = snapshot_model(change->after, change->before, path);
    if (model != path && !snapshot_has(change->after, model))
      g_hash_table_insert(heirs, (char *)model, path);
  }
  GPtrArray *files = arena_list(arena);
  EACH(const char, path, paths) {
    if (g_hash_table_contains(heirs, path))
      continue;
    const char *model = snapshot_model(change->after, change->before, path);
    FileChange *file = ARENA_NEW(arena, FileChange);
    *file = (FileChange){
        snapshot_read(change->before, g_hash_table_lookup(heirs, model) == path ? model : path),
        snapshot_read(change->after, path), model};
    g_ptr_array_add(files, file);
  }
  return files;
}
