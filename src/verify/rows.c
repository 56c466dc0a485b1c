#include "verify/rows.h"

#include "base/tokens.h"
#include "verify/sheet.h"

static Table *table_named(Inventory *inventory, BackingKind kind, const char *name) {
  EACH(Table, table, inventory->tables)
    if (table->kind == kind && table->name == name)
      return table;
  // The table of a `SearchableTable` class has no record.
  Table *table = ARENA_NEW(inventory->arena, Table);
  *table = (Table){kind, name};
  g_ptr_array_add(inventory->tables, table);
  return table;
}

// The item of a cell that is `NAME`, `Target::NAME` or `Intrinsic::name`; else NULL.
static Item *item_of_cell(const Inventory *inventory, Tokens tokens, int first, int end) {
  bool is_qualified = end - first >= 3 && tokens_is(tokens, end - 2, "::");
  if ((end - first != 1 && !is_qualified) || !tokens_is_word(tokens, end - 1))
    return NULL;
  Place word = tokens.items[end - 1].place;
  g_autofree char *name = g_strdup_printf(
      "%s%.*s", is_qualified && tokens_is(tokens, end - 3, "Intrinsic") ? "int_" : "",
      (int)word.length, place_text(word));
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

static void read_table(Inventory *inventory, Table *table, const char *text, size_t length) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(
      scratch, source_new(scratch, "", arena_strndup(scratch, text, length), length), LANGUAGE_CXX);
  GPtrArray *cells = arena_list(scratch);
  table->owners = arena_list(inventory->arena);
  for (int at = 0, depth = 0, first = 0; at < tokens.count; at++) {
    char mark =
        *(tokens.items[at].kind == TOKEN_PUNCTUATION ? place_text(tokens.items[at].place) : " ");
    if (depth == 1 && (mark == ',' || mark == '}'))
      g_ptr_array_add(cells, item_of_cell(inventory, tokens, first, at));
    if (depth == 1 && mark == '}') {
      add_row(inventory, table, cells);
      g_ptr_array_set_size(cells, 0);
    }
    first = depth == 0 || (depth == 1 && mark == ',') ? at + 1 : first;
    depth += (mark == '{' || mark == '(') - (mark == '}' || mark == ')');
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
    const char *rows = section + head.end[0];
    read_table(inventory, table_named(inventory, kind, name), rows,
               (size_t)(code_skip_to(rows, "}") - rows));
  }
  EACH(const Table, table, inventory->tables)
    if (table->kind == kind && !table->owners)
      return table->name;
  return NULL;
}
