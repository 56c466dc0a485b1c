#include "repo/change.h"

GPtrArray *change_files(Arena *arena, const Change *change) {
  GPtrArray *files = arena_list(arena);
  EACH(const char, path, snapshot_differences(change->before, change->after))
    g_ptr_array_add(files, (Source *)snapshot_read(change->after, path));
  return files;
}
