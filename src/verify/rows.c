#include "verify/rows.h"

#include "verify/sheets/sheet.h"

static Table *table_named(Inventory *inventory, BackingKind kind, const char *name) {
  EACH(Table, table, inventory->tables)
    if (table->kind == kind && table->name == name)
      return table;
  // The table of a `SearchableTable` class has no record.
  Table *table = ARENA_KEEP(inventory->arena, Table, .kind = kind, .name = name);
  g_ptr_array_add(inventory->tables, table);
  return table;
}

// The item of a cell that is `NAME`, `Target::NAME` or `Intrinsic::name`; else NULL.
static Item *item_of_cell(const Inventory *inventory, const char *code) {
  const char *colons = g_strrstr(code, "::");
  const char *word = colons ? colons + strspn(colons, ": ") : code;
  bool is_intrinsic = strstr(code, "Intrinsic") && pattern_matches("\\bIntrinsic ?:: ?\\w+$", code);
  g_autofree char *name = g_strconcat(is_intrinsic ? "int_" : "", word, NULL);
  return g_hash_table_lookup(inventory->by_name, name);
}

static const char *column_name(const Table *table, guint index) {
  char number[32];
  g_snprintf(number, sizeof number, "%u", index + 1);
  return table->columns && index < table->columns->len ? table->columns->pdata[index]
                                                       : intern_string(number);
}

// A row belongs to the item of its key, or else to the first that it names.
static void add_row(Inventory *inventory, Table *table, const GPtrArray *cells) {
  guint own = cells->len;
  for (guint i = 0; i < cells->len; i++)
    if (cells->pdata[i] && (own == cells->len || column_name(table, i) == table->key))
      own = i;
  if (own == cells->len || (table->kind == BACKING_MAPPING && own > 0))
    return;
  Item *owner = cells->pdata[own];
  g_ptr_array_add(table->owners, owner);
  inventory_back(inventory, owner, (Backing){table->kind, table->name});
  for (guint i = 0; i < cells->len; i++) {
    Item *cell = i == own ? NULL : cells->pdata[i];
    if (cell)
      inventory_back(inventory, owner,
                     (Backing){table->kind, table->name, column_name(table, i), cell->name,
                               .is_real = cell->kind == ITEM_INSTRUCTION});
    if (cell && cell != owner)
      inventory_back(inventory, cell, (Backing){table->kind, table->name, .is_passive = true});
  }
}

static void read_table(Inventory *inventory, Table *table, const char *rows) {
  g_autoptr(Arena) text = arena_new();
  table->owners = arena_list(inventory->arena);
  EACH(const Cell, row, code_cells(text, code_block(text, rows))) {
    g_autoptr(Arena) scratch = arena_new();
    GPtrArray *items = arena_list(scratch);
    if (*row->code == '{')
      EACH(const Cell, cell, cell_parts(scratch, row))
        g_ptr_array_add(items, item_of_cell(inventory, cell->code));
    add_row(inventory, table, items);
  }
}

const char *rows_read(Inventory *inventory, BackingKind kind, const char *generated) {
  bool is_mapping = kind == BACKING_MAPPING;
  const char *section = is_mapping ? strstr(generated, "#ifdef GET_INSTRMAP_INFO") : generated;
  // A mapping is a function that starts with its table, unless it has no rows.
  EACH_MATCH(head,
             is_mapping
                 ? "^\\w+ (\\w+)\\(\\w+ Opcode.*\\{\\n(?:.*;\\n)*?(?:.*Table\\[\\]\\[\\d+\\] = "
                   "\\{$|  return -1;\\n)"
                 : "^(?:static )?const(?:expr)? [^\\n(]*?(\\w+)\\[\\] = \\{$",
             section ? section : "") {
    const char *name = intern(section + head.start[1], (size_t)(head.end[1] - head.start[1]));
    read_table(inventory, table_named(inventory, kind, name), section + head.end[0]);
  }
  EACH(const Table, table, inventory->tables)
    if (table->kind == kind && !table->owners)
      return table->name;
  return NULL;
}
