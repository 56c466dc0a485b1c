#include "repo/change.h"

#include <string.h>

GPtrArray *change_files(Arena *arena, const Change *change) {
  // Either side may be the one that lies over the other.
  Snapshot *both = snapshot_overlay(change->before, snapshot_changes(change->after));
  GPtrArray *files = arena_list(arena);
  EACH(const Source, touched, snapshot_changes(both)) {
    const Source *before = snapshot_read(change->before, touched->path);
    const Source *after = snapshot_read(change->after, touched->path);
    if (before->length != after->length || memcmp(before->text, after->text, after->length) != 0)
      g_ptr_array_add(files, (Source *)after);
  }
  return files;
}
