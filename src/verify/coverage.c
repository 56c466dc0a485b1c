#include "verify/coverage.h"

#include "base/paths.h"

GPtrArray *coverage_gaps(Arena *arena, const RootChoice *choice, const GPtrArray *changed,
                         const GPtrArray *roots) {
  GPtrArray *gaps = arena_list(arena);
  EACH(char, path, changed) {
    bool is_gap = language_of(path) == LANGUAGE_TABLEGEN && !path_is_test(path) &&
                  snapshot_read(choice->snapshots[AFTER], path);
    EACH(const ChosenRoot, root, is_gap ? roots : NULL)
      is_gap &= !td_outline_holds(root->outlines[AFTER], path);
    if (is_gap)
      g_ptr_array_add(gaps, path);
  }
  return gaps;
}

// From each root that the file names and the side lacks to its first call.
static GHashTable *missing_roots(Arena *arena, const RootChoice *choice, Side side,
                                 const char *file) {
  Snapshot *snapshot = choice->snapshots[side];
  GHashTable *missing = arena_table(arena);
  EACH(CmakeCall, call,
       cmake_calls(arena, snapshot_read(snapshot, file), "",
                   choice->settings->links->conventions.cmake_functions))
    if (call->root && !strchr(call->root, '$') && !snapshot_read(snapshot, call->root) &&
        !g_hash_table_contains(missing, call->root))
      g_hash_table_insert(missing, (char *)call->root, call);
  return missing;
}

void coverage_check_builds(Arena *arena, const RootChoice *choice, const GPtrArray *changed,
                           Diagnostics *diagnostics) {
  GPtrArray *files = arena_list(arena);
  EACH(const char, path, changed) {
    bool is_gone =
        language_of(path) == LANGUAGE_TABLEGEN && !snapshot_read(choice->snapshots[AFTER], path);
    if (!strcmp(path_base(path), CMAKE_FILE))
      list_add_once(files, path);
    for (const char *folder = path; is_gone && *folder;)
      list_add_once(files, path_join(folder = path_folder(folder), CMAKE_FILE));
  }
  EACH(const char, file, files) {
    GHashTable *before = missing_roots(arena, choice, BEFORE, file);
    GHashTable *after = missing_roots(arena, choice, AFTER, file);
    EACH(const char, root, table_keys(arena, after))
      if (!g_hash_table_contains(before, root))
        diag_refuse(diagnostics, ((const CmakeCall *)g_hash_table_lookup(after, root))->name,
                    ROOT_IS_ABSENT, root);
  }
}
