#include "verify/builtins.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/words.h"

static bool has_word(Snapshot *snapshot, const char *files, const char *word) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const char, path, snapshot_files(snapshot)) {
    const Source *source = glob_matches(files, path) ? snapshot_read(snapshot, path) : NULL;
    if (source && word_places(scratch, source_whole(source), word)->len)
      return true;
  }
  return false;
}

#define LISTS "*include/clang/Basic/Builtins*"

// A list in TableGen leaves out `__builtin_`, or that and the target's prefix. NULL if the tree has
// no Clang.
static const char *listed_name(Arena *arena, Snapshot *snapshot, const char *builtin) {
  static const char *const heads[] = {"\\A", "\\A__builtin_", "\\A__builtin_[^_]+_"};
  for (size_t i = 0; i < G_N_ELEMENTS(heads); i++)
    if (has_word(snapshot, LISTS, pattern_replace(arena, heads[i], builtin, "")))
      return pattern_replace(arena, heads[i], builtin, "");
  return NULL;
}

GPtrArray *builtins_orphaned(Arena *arena, Inventory *const inventories[SIDE_COUNT],
                             Snapshot *const snapshots[SIDE_COUNT], const NameMap *map) {
  GHashTable *builtins[] = {arena_string_table(arena), arena_string_table(arena)};
  for (Side side = BEFORE; side < SIDE_COUNT; side++)
    EACH(const Item, item, inventories[side]->items)
      if (item->builtin)
        g_hash_table_add(builtins[side], (char *)item->builtin);
  GHashTable *renamed = arena_string_table(arena);
  EACH(const char, builtin, table_keys(arena, builtins[AFTER])) {
    const char *old =
        name_map_back(map, arena, builtin, builtins[BEFORE], builtins[AFTER], &(bool){false});
    if (old)
      g_hash_table_add(renamed, (char *)old);
  }
  GPtrArray *orphaned = arena_list(arena);
  EACH(Item, item, inventories[BEFORE]->items) {
    if (!item->builtin || g_hash_table_contains(builtins[AFTER], item->builtin))
      continue;
    const char *listed = listed_name(arena, snapshots[BEFORE], item->builtin);
    bool lives_on = listed ? has_word(snapshots[AFTER], LISTS, listed)
                           : g_hash_table_contains(inventories[AFTER]->by_name, item->name) &&
                                 !g_hash_table_contains(renamed, item->builtin);
    if (lives_on && !has_word(snapshots[AFTER], "*lib/CodeGen/*Builtin*.cpp",
                              arena_printf(arena, "BI%s", item->builtin)))
      g_ptr_array_add(orphaned, item);
  }
  return orphaned;
}
