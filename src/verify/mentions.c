#include "verify/mentions.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/tokens.h"

#include <string.h>

typedef struct {
  Inventory *inventory;
  GMutex lock;
} Scan;

const char *mentions_folder(const char *root) {
  const char *tail = strstr(root, "include/llvm/");
  return tail && path_ends_with(root, tail) ? path_join(path_strip(root, tail), "lib")
                                            : path_folder(root);
}

bool mentions_count_in(const char *path, const char *folder) {
  return path_is_under(path, folder) && language_of(path) == LANGUAGE_CXX &&
         !path_is_test(path + strlen(folder));
}

static Item *item_named(const Inventory *inventory, Tokens tokens, int at, GString *name) {
  Place word = tokens.items[at].place;
  g_string_append_len(g_string_assign(name, "int_"), place_text(word), word.length);
  Item *item = g_hash_table_lookup(inventory->by_name, name->str + strlen("int_"));
  if (item && item->kind == ITEM_PSEUDO)
    return item;
  item = g_hash_table_lookup(inventory->by_name, name->str);
  // A name without a target's prefix, such as `abs`, could be anything.
  return item && item->kind == ITEM_INTRINSIC &&
                 (*item->prefix || tokens_is(tokens, at - 2, "Intrinsic"))
             ? item
             : NULL;
}

static void scan_file(const char *path, const char *text, size_t length, void *context) {
  Scan *scan = context;
  if (!scan->inventory->target && !strstr(text, "Intrinsic::"))
    return;
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source_new(scratch, path, text, length), LANGUAGE_CXX);
  GString *name = arena_string(scratch);
  for (int at = 0; at < tokens.count; at++) {
    Item *item =
        tokens.items[at].kind == TOKEN_WORD ? item_named(scan->inventory, tokens, at, name) : NULL;
    if (!item)
      continue;
    HOLD_LOCK(&scan->lock);
    inventory_back(scan->inventory, item, (Backing){BACKING_CXX});
  }
}

void mentions_read(Inventory *inventory, Snapshot *snapshot, const char *folder) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  EACH(char, path, inventory->items->len ? snapshot_files_in(snapshot, LANGUAGE_CXX) : NULL)
    if (mentions_count_in(path, folder))
      g_ptr_array_add(paths, path);
  snapshot_scan(snapshot, NULL, paths, scan_file, &(Scan){inventory});
}
