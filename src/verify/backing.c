#include "verify/backing.h"

#include "verify/forms.h"

// A root owns the intrinsics of a prefix if it backs one in so many: firmly, or at all.
enum { FIRM_SHARE = 10, ANY_SHARE = 2 };

typedef struct {
  Arena *arena;
  const Inventory *before, *after;
  const NameMap *map;
  GHashTable *earlier; // A table's name -> the Table that it was before.
  GHashTable *later;   // The reverse.
} Pairing;

const char *backing_old_name(Arena *arena, const Inventory *before, const Inventory *after,
                             const NameMap *map, const Item *item) {
  bool is_shared = false;
  const char *name =
      name_map_back(map, arena, item->name, before->by_name, after->by_name, &is_shared);
  return name && !is_shared ? name : item->name;
}

static GPtrArray *pair_items(const Pairing *pairing) {
  GHashTable *paired = arena_table(pairing->arena);
  GPtrArray *changes = arena_list(pairing->arena);
  EACH(const Item, item, pairing->after->items) {
    const char *name =
        backing_old_name(pairing->arena, pairing->before, pairing->after, pairing->map, item);
    ItemChange *change =
        ARENA_KEEP(pairing->arena, ItemChange,
                   .before = g_hash_table_lookup(pairing->before->by_name, name), .after = item);
    g_hash_table_add(paired, (Item *)change->before);
    g_ptr_array_add(changes, change);
  }
  EACH(const Item, item, pairing->before->items)
    if (!g_hash_table_contains(paired, item))
      g_ptr_array_add(changes, ARENA_KEEP(pairing->arena, ItemChange, .before = item));
  return changes;
}

static const Table *table_named(const Inventory *inventory, const char *name) {
  EACH(const Table, table, inventory->tables)
    if (table->name == name)
      return table;
  return NULL;
}

static unsigned row_count(const Table *table) {
  return table && table->owners ? table->owners->len : 0;
}

// How many of the old table's items have a row in the new one.
static unsigned overlap(const Table *old, const Table *new, GHashTable *successors) {
  unsigned count = 0;
  EACH(const Item, owner, old->kind == new->kind ? old->owners : NULL) {
    const Item *successor = g_hash_table_lookup(successors, owner);
    EACH(const Backing, backing, successor ? successor->backings : NULL)
      count += backing->table == new->name && !backing->column && !backing->is_passive;
  }
  return count;
}

// A table that is gone lives on as the new one that has at least half of its rows. So a renamed
// table needs no rule.
static void pair_tables(const Pairing *pairing, const GPtrArray *changes) {
  g_autoptr(GHashTable) successors = g_hash_table_new(NULL, NULL);
  EACH(const ItemChange, change, changes)
    g_hash_table_insert(successors, (Item *)change->before, (Item *)change->after);
  EACH(Table, old, pairing->before->tables) {
    const Table *same = table_named(pairing->after, old->name);
    unsigned most = (MAX(row_count(old), 1) - 1) / 2;
    const Table *best = same;
    EACH(const Table, new, same ? NULL : pairing->after->tables) {
      bool is_free = !table_named(pairing->before, new->name) &&
                     !g_hash_table_contains(pairing->earlier, new->name);
      unsigned count = is_free ? overlap(old, new, successors) : 0;
      best = count > most ? new : best;
      most = MAX(count, most);
    }
    if (best) {
      g_hash_table_insert(pairing->earlier, (char *)best->name, old);
      g_hash_table_insert(pairing->later, (char *)old->name, (Table *)best);
    }
  }
}

// Likewise a column lives on in the new one at its place.
static bool is_same_column(const Table *old, const char *old_column, const Table *new,
                           const char *new_column) {
  guint old_index = 0;
  guint new_index = 0;
  return old_column == new_column ||
         (old->columns && new->columns &&g_ptr_array_find(old->columns, old_column, &old_index) &&
          g_ptr_array_find(new->columns, new_column, &new_index) && old_index == new_index &&
          !g_ptr_array_find(old->columns, new_column, NULL) &&
          !g_ptr_array_find(new->columns, old_column, NULL));
}

static bool is_successor(const Pairing *pairing, const Backing *old, const Backing *new) {
  if (old->kind != new->kind || !old->table)
    return old->kind == new->kind;
  const Table *old_table = g_hash_table_lookup(pairing->earlier, new->table);
  return old_table && old_table->name == old->table &&
         old->is_passive == new->is_passive &&is_same_column(
                                old_table, old->column,
                                g_hash_table_lookup(pairing->later, old->table), new->column);
}

static void append(Arena *arena, GPtrArray **list, const Backing *backing) {
  *list = *list ? *list : arena_list(arena);
  g_ptr_array_add(*list, (Backing *)backing);
}

static bool has_lost_row(const ItemChange *change, const char *table) {
  EACH(const Backing, lost, change->lost)
    if (lost->table == table && !lost->column && !lost->is_passive)
      return true;
  return false;
}

static bool survives(const Pairing *pairing, const Backing *old, const Item *after) {
  // The row that an item stood in is its owner's to lose.
  if (old->is_passive)
    return item_kinds(after) >> old->kind & 1;
  EACH(const Backing, new, after->backings)
    if (is_successor(pairing, old, new))
      return (!old->table || new->count >= old->count) && (new->is_real || !old->is_real);
  return false;
}

static void find_differences(const Pairing *pairing, ItemChange *change) {
  EACH(const Backing, old, change->before && change->after ? change->before->backings : NULL)
    if (!survives(pairing, old, change->after) && !has_lost_row(change, old->table))
      append(pairing->arena, &change->lost, old);
  EACH(const Backing, new, change->after ? change->after->backings : NULL) {
    bool is_old = false;
    EACH(const Backing, old, change->before ? change->before->backings : NULL)
      is_old |= is_successor(pairing, old, new);
    if (!is_old)
      append(pairing->arena, &change->gained, new);
  }
}

static void find_lost_forms(Arena *arena, ItemChange *change) {
  if (!change->before || !change->after || !change->before->forms || !change->after->forms)
    return;
  g_autoptr(Arena) scratch = arena_new();
  Backing lost = {BACKING_PATTERN};
  lost.value = forms_lost(scratch, change->before->forms, change->after->forms, &lost.count);
  if (lost.value)
    append(arena, &change->lost, arena_copy(arena, &lost, sizeof lost));
}

static unsigned kinds_in(GPtrArray *backings) { return item_kinds(&(Item){.backings = backings}); }

static void count(Tally *tally, const ItemChange *change, unsigned kinds) {
  tally->before += (item_kinds(change->before) & kinds) != 0;
  tally->after += (item_kinds(change->after) & kinds) != 0;
  tally->lost += (kinds_in(change->lost) & kinds) != 0;
  tally->gained += (kinds_in(change->gained) & kinds) != 0;
}

static void add_change(Group *group, ItemChange *change) {
  g_ptr_array_add(group->changes, change);
  group->population += change->after != NULL;
  count(&group->any, change, ~0U);
  for (BackingKind kind = 0; kind < BACKING_KIND_COUNT; kind++)
    count(&group->kinds[kind], change, 1U << kind);
}

static Group *group_new(Arena *arena, const char *title, bool is_own) {
  return ARENA_KEEP(arena, Group, .title = title, .is_own = is_own, .changes = arena_list(arena));
}

// Every root has the intrinsics of all targets. The generic ones belong to the root without a
// target.
static bool owns_prefix(const char *target, const char *prefix, const GPtrArray *changes) {
  if (!target || !*prefix)
    return !target && !*prefix;
  unsigned firm = 0;
  unsigned any = 0;
  EACH(const ItemChange, change, changes) {
    unsigned kinds = item_kinds(change->before) | item_kinds(change->after);
    firm += (kinds & ~(1U << BACKING_CXX)) != 0;
    any += kinds != 0;
  }
  return !g_ascii_strcasecmp(target, prefix) || firm * FIRM_SHARE >= changes->len ||
         any * ANY_SHARE >= changes->len;
}

static void add_members(Group *group, const GPtrArray *changes) {
  EACH(ItemChange, change, changes)
    if (group->is_own || item_kinds(change->before) || item_kinds(change->after))
      add_change(group, change);
}

static GPtrArray *groups_of(Arena *arena, const char *target, bool is_primary,
                            GHashTable *by_prefix, const GPtrArray *pseudos) {
  GPtrArray *groups = arena_list(arena);
  Group *others = group_new(arena, "other intrinsics", false);
  EACH(const char, prefix, table_keys(arena, by_prefix)) {
    const GPtrArray *changes = g_hash_table_lookup(by_prefix, prefix);
    Group *group =
        is_primary && owns_prefix(target, prefix, changes)
            ? group_new(arena, arena_printf(arena, "%s intrinsics", *prefix ? prefix : "generic"),
                        true)
            : others;
    // Without a target, the mentions are those of all targets.
    if (group != others || target || !is_primary)
      add_members(group, changes);
    if (group != others)
      g_ptr_array_add(groups, group);
  }
  Group *rest[] = {others, group_new(arena, "pseudos", is_primary)};
  add_members(rest[1], pseudos);
  for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
    if (rest[i]->changes->len)
      g_ptr_array_add(groups, rest[i]);
  return groups;
}

static int larger_first(const void *a, const void *b) {
  return (int)(*(TableRows *const *)b)->after - (int)(*(TableRows *const *)a)->after;
}

static GPtrArray *tables_of(const Pairing *pairing) {
  GPtrArray *tables = arena_list(pairing->arena);
  EACH(const Table, table, pairing->after->tables) {
    TableRows *rows =
        ARENA_KEEP(pairing->arena, TableRows, .table = table,
                   .before = row_count(g_hash_table_lookup(pairing->earlier, table->name)),
                   .after = row_count(table));
    if (rows->before || rows->after)
      g_ptr_array_add(tables, rows);
  }
  g_ptr_array_sort(tables, larger_first);
  return tables;
}

BackingReport backing_compare(Arena *arena, const Inventory *before, const Inventory *after,
                              const NameMap *map, bool is_primary) {
  Pairing pairing = {arena, before, after, map, arena_table(arena), arena_table(arena)};
  const GPtrArray *changes = pair_items(&pairing);
  pair_tables(&pairing, changes);
  GHashTable *by_prefix = arena_table(arena);
  GPtrArray *pseudos = arena_list(arena);
  GPtrArray *instructions = arena_list(arena);
  EACH(ItemChange, change, changes) {
    const Item *item = change->after ? change->after : change->before;
    g_assert(item);
    // A pseudo that has become real needs no backing, and one that was real is as good as new.
    if (change->before && change->before->kind != item->kind)
      change->before = NULL;
    find_differences(&pairing, change);
    find_lost_forms(arena, change);
    if (item->kind == ITEM_INTRINSIC)
      g_ptr_array_add(table_list(arena, by_prefix, item->prefix), change);
    else if (item->kind == ITEM_PSEUDO)
      g_ptr_array_add(pseudos, change);
    else if (change->lost && !((const Backing *)change->lost->pdata[0])->is_passive)
      g_ptr_array_add(instructions, change);
  }
  return (BackingReport){groups_of(arena, after->target, is_primary, by_prefix, pseudos),
                         tables_of(&pairing), instructions};
}
