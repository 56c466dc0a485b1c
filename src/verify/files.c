#include "verify/files.h"

#include "tblgen/pack.h"
#include "verify/registers.h"
#include "verify/sheets/by-name.h"

#include <string.h>

// tblgen numbers them by prefix, and then by IR name.
static int in_id_order(const void *a, const void *b) {
  const Item *first = *(Item *const *)a;
  const Item *second = *(Item *const *)b;
  int order = strcmp(first->prefix, second->prefix);
  return order ? order : strcmp(first->ir_name, second->ir_name);
}

static GPtrArray *intrinsics_by_id(Arena *arena, Inventory *const inventories[SIDE_COUNT],
                                   Side side, const NameMap *map) {
  GPtrArray *list = arena_list(arena);
  EACH(Item, item, inventories[side]->items)
    if (item->kind == ITEM_INTRINSIC)
      g_ptr_array_add(list, item);
  g_ptr_array_sort(list, in_id_order);
  for (guint i = 0; i < list->len; i++)
    list->pdata[i] =
        (char *)(side == BEFORE ? ((const Item *)list->pdata[i])->name
                                : backing_old_name(arena, inventories[BEFORE], inventories[AFTER],
                                                   map, list->pdata[i]));
  return list->len ? list : NULL;
}

// NULL if the C++ of either side may ask for any.
static GHashTable *asked_operands(Arena *arena, Inventory *const inventories[SIDE_COUNT]) {
  GHashTable *names = arena_string_table(arena);
  for (Side side = BEFORE; side < SIDE_COUNT; side++) {
    if (!inventories[side]->asked_operands)
      return NULL;
    EACH(char, name, table_keys(arena, inventories[side]->asked_operands))
      g_hash_table_add(names, name);
  }
  return names;
}

// The classes that tblgen infers are no records, and may overlap, so their order counts.
static const char *registers_with_inferred(Arena *arena, const char *registers,
                                           const char *output) {
  GString *text = g_string_append(g_string_append(arena_string(arena), registers), "inferred:");
  EACH_MATCH(class, "^ +(\\w+_(?:and|with)_\\w+)RegClassID = ", output)
    g_string_append_printf(text, " %s", match_text(arena, &class, 1));
  return g_string_append_c(text, '\n')->str;
}

FileSameness file_sameness(Arena *arena, const GeneratedFile *file,
                           Inventory *const inventories[SIDE_COUNT], const NameMap *map) {
  const Run *old = file->runs[BEFORE];
  const Run *new = file->runs[AFTER];
  if (!old || !new)
    return (FileSameness){FILE_DIFFERS,
                          old ? "it is no longer generated" : "it was not generated before"};
  if (!old->packed || !new->packed)
    return (FileSameness){FILE_UNCOMPARED, old->packed ? "tblgen fails after the change"
                                                       : "tblgen fails on the base"};
  if (g_bytes_equal(old->packed, new->packed))
    return (FileSameness){FILE_IDENTICAL};
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *asked = asked_operands(scratch, inventories);
  bool is_by_records = !strcmp(file->recipe->back_end, REGISTERS_BACK_END) &&
                       inventories[BEFORE]->registers && inventories[AFTER]->registers;
  GeneratedText texts[SIDE_COUNT];
  for (Side side = BEFORE; side < SIDE_COUNT; side++) {
    const char *text = unpack_text(scratch, file->runs[side]->packed);
    if (is_by_records)
      text = registers_with_inferred(scratch, inventories[side]->registers, text);
    texts[side] = (GeneratedText){text, intrinsics_by_id(scratch, inventories, side, map), asked};
  }
  return sameness_of(arena, is_by_records ? BY_NAME_RECORDS : file->recipe->back_end, texts, map);
}
