// Where intrinsics, which are numbered in the order of their IR names, appear as those numbers; and
// the indices of searchable tables, which have the numbers of rows.

#include "verify/sheets/by-name.h"

typedef struct {
  GHashTable *ids; // Those that some pattern has, as text.
  guint64 scale;   // From LLVM 13 to 21 the lowest bit of a constant is its sign.
} Selector;

static const char *name_intrinsic(Sheet *sheet, const Match *match, const char *body,
                                  void *context) {
  (void)body;
  const Selector *selector = context;
  guint64 number = match_number(match, 1);
  char id[32];
  g_snprintf(id, sizeof id, "%" G_GUINT64_FORMAT, number / selector->scale);
  return number % selector->scale == 0 && g_hash_table_contains(selector->ids, id)
             ? texts_at(sheet->intrinsics, number / selector->scale - 1)
             : NULL;
}

void by_name_selector(Sheet *sheet) {
  static const char constant[] = "OPC_CheckChild[01]Integer, \\K(?:\\d+\\|128,)+\\d+/\\*(\\d+)\\*/";
  Selector selector = {arena_string_table(sheet->arena), 1};
  EACH_MATCH(
      use, "\\(intrinsic_\\w+(?::\\{[^}]*\\})* (\\d+):", sheet->intrinsics ? sheet->text->str : "")
    g_hash_table_add(selector.ids, match_text(sheet->arena, &use, 1));
  guint64 votes[3] = {0};
  EACH_MATCH(check, constant, sheet->text->str)
    for (selector.scale = 1; selector.scale <= 2; selector.scale++)
      votes[selector.scale] += name_intrinsic(sheet, &check, NULL, &selector) != NULL;
  selector.scale = votes[2] > votes[1] ? 2 : 1;
  sheet_rewrite(sheet, constant, name_intrinsic, &selector);
}

void by_name_intrinsics(Sheet *sheet) {
  Arena *arena = sheet->arena;
  const char *listed = pattern_find(
      arena, "^#ifdef GET_INTRINSIC_NAME_TABLE\\n(?: *//.*\\n)*((?:  \"[^\"]*\",\\n)++)",
      sheet->text->str, 1);
  if (!listed)
    return;
  const GPtrArray *names = code_cells(arena, listed);
  g_string_replace(sheet->text, listed, "", 1);
  const GPtrArray *overloads = sheet_take_cells(sheet, " OTable\\[\\] = \\{");
  const GPtrArray *types = sheet_take_cells(sheet, " IIT_Table\\[\\] = \\{");
  const GPtrArray *indices = sheet_take_cells(sheet, " IntrinsicsToAttributesMap\\[\\] = \\{");
  const GPtrArray *attributes = sheet_take_cases(sheet, "\\bif \\(id != 0\\)");
  for (guint i = 0; i < names->len; i++)
    sheet_fact(
        sheet, "%s: %s %s %s", cells_code(names, i),
        strstr(cells_code(overloads, (i + 1) / 8), arena_printf(arena, "(1<<%u)", (i + 1) % 8))
            ? "overloaded"
            : "plain",
        cells_code(types, i), texts_at(attributes, cells_number(indices, i)));
}

static const char *name_rows(Sheet *sheet, const Match *match, const char *body, void *context) {
  Arena *arena = sheet->arena;
  GPtrArray **table = context;
  if (match->start[1] < 0) {
    *table = code_cells(arena, body);
    return NULL;
  }
  GPtrArray *entries = arena_list(arena);
  EACH(const Cell, entry, *table ? code_cells(arena, body) : NULL) {
    const GPtrArray *parts = cell_parts(arena, entry);
    g_ptr_array_add(entries,
                    arena_printf(arena, "%s: %s", cells_slice(arena, parts, 0, parts->len - 1),
                                 cells_code(*table, cells_number(parts, parts->len - 1))));
  }
  return *table ? texts_join_sorted(arena, entries, "\n") : NULL;
}

void by_name_search_indices(Sheet *sheet) {
  GPtrArray *table = NULL;
  sheet_rewrite(sheet,
                "^(?:(  static const struct IndexType Index)|(?:static )?const\\w* .*)\\[\\] = \\{",
                name_rows, &table);
}
