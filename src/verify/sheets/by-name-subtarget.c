// -gen-subtarget. Features are bits in the order of their names, and scheduling classes are
// numbered by the first instruction that has each.

#include "verify/sheets/by-name.h"

static const char *name_bits(Sheet *sheet, const Match *match, const char *body, void *features) {
  (void)body;
  const GPtrArray *words = code_cells(sheet->arena, match_text(sheet->arena, match, 1));
  GPtrArray *names = arena_list(sheet->arena);
  for (guint bit = 0; bit < words->len * 64; bit++)
    if (cells_number(words, bit / 64) >> bit % 64 & 1)
      g_ptr_array_add(names, (char *)texts_at(features, bit));
  return arena_printf(sheet->arena, "[%s]", texts_join_sorted(sheet->arena, names, " "));
}

enum { RESOURCES, LATENCIES, ADVANCES, STAGES, CYCLES, BYPASSES, TABLE_COUNT };

typedef struct {
  GPtrArray *cells[TABLE_COUNT];
  GHashTable *resources; // A model -> the names of its resources.
} Shared;

// Writes are numbered by name, but only those that a read can be advanced by are not 0.
static void name_writes(Arena *arena, const Shared *shared) {
  GHashTable *names = arena_string_table(arena);
  for (int table = LATENCIES; table <= ADVANCES; table++)
    EACH(Cell, cell, shared->cells[table]) {
      GPtrArray *parts = cell_parts(arena, cell);
      if (cells_number(parts, 1) == 0)
        continue;
      Cell *write = parts->pdata[1];
      if (table == LATENCIES)
        g_hash_table_insert(names, (char *)write->code,
                            (char *)cell->note + strcspn(cell->note, " "));
      const char *name = g_hash_table_lookup(names, write->code);
      write->code = name ? name : "unused";
      cell->code = cells_slice(arena, parts, 0, parts->len);
    }
}

static const char *sorted_slice(Arena *arena, const GPtrArray *cells, guint64 first,
                                guint64 count) {
  GPtrArray *texts = arena_list(arena);
  for (guint64 i = 0; i < MIN(count, cells->len); i++)
    g_ptr_array_add(texts, (char *)cells_code(cells, first + i));
  return texts_join_sorted(arena, texts, " ");
}

// A resource has a name, a number of units, a super resource, a buffer size and its units.
static GPtrArray *describe_resources(Sheet *sheet, const char *model) {
  Arena *arena = sheet->arena;
  const GPtrArray *rows =
      sheet_take_cells(sheet, arena_printf(arena, " %sProcResources\\[\\] = \\{", model));
  const GPtrArray *units =
      sheet_take_cells(sheet, arena_printf(arena, " %sProcResourceSubUnits\\[\\] = \\{", model));
  GPtrArray *names = arena_list(arena);
  EACH(const Cell, row, rows)
    g_ptr_array_add(names, (char *)cells_code(cell_parts(arena, row), 0));
  EACH(const Cell, row, rows) {
    const GPtrArray *fields = cell_parts(arena, row);
    GPtrArray *own = arena_list(arena);
    for (guint64 i = 0;
         strchr(cells_code(fields, 4), '+') && i < MIN(cells_number(fields, 1), units->len); i++)
      g_ptr_array_add(own,
                      (char *)texts_at(names, cells_number(units, cells_number(fields, 4) + i)));
    sheet_fact(sheet, "%s in %s: %s %s %s %s", cells_code(fields, 0), model, cells_code(fields, 1),
               texts_at(names, cells_number(fields, 2)), cells_code(fields, 3),
               texts_join_sorted(arena, own, " "));
  }
  return names;
}

static const char *resource_slice(Arena *arena, const GPtrArray *names, const GPtrArray *cells,
                                  guint64 first, guint64 count) {
  GPtrArray *uses = arena_list(arena);
  for (guint64 i = 0; i < MIN(count, cells->len); i++) {
    const GPtrArray *parts = cell_parts(arena, &(Cell){cells_code(cells, first + i)});
    g_ptr_array_add(uses, arena_printf(arena, "%s %s", texts_at(names, cells_number(parts, 0)),
                                       cells_slice(arena, parts, 1, parts->len - 1)));
  }
  return texts_join_sorted(arena, uses, " ");
}

// A row is a name, four plain fields, and an index and a count into each of three tables.
static const char *describe_classes(Sheet *sheet, const Match *match, const char *body,
                                    void *context) {
  const Shared *shared = context;
  const char *model = match_text(sheet->arena, match, 1);
  EACH_MATCH(row, "^  \\{DBGFIELD\\((?:\"|/\\*)?([^\"*)]*).*?\\) *(.*)\\}", body) {
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *fields = code_cells(scratch, match_text(scratch, &row, 2));
    guint at = MAX(fields->len, 6) - 6;
    sheet_fact(sheet, "%s in %s: %s %s %s %s", match_text(scratch, &row, 1), model,
               cells_slice(scratch, fields, 0, at),
               resource_slice(scratch, g_hash_table_lookup(shared->resources, model),
                              shared->cells[RESOURCES], cells_number(fields, at),
                              cells_number(fields, at + 1)),
               cells_slice(scratch, shared->cells[LATENCIES], cells_number(fields, at + 2),
                           cells_number(fields, at + 3)),
               sorted_slice(scratch, shared->cells[ADVANCES], cells_number(fields, at + 4),
                            cells_number(fields, at + 5)));
  }
  return strstr(body, "\n  {DBGFIELD(") ? model : NULL;
}

// A row is a count of micro-operations, a range of stages, and one of cycles and bypasses.
static const char *describe_itineraries(Sheet *sheet, const Match *match, const char *body,
                                        void *context) {
  const Shared *shared = context;
  const char *model = match_text(sheet->arena, match, 1);
  EACH(const Cell, row, code_cells(sheet->arena, body)) {
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *fields = cell_parts(scratch, row);
    guint64 cycles = cells_number(fields, 4) - cells_number(fields, 3);
    sheet_fact(sheet, "%s in %s: %s %s %s %s", row->note + strspn(row->note, "0123456789 "), model,
               cells_code(fields, 0),
               cells_slice(scratch, shared->cells[STAGES], cells_number(fields, 1),
                           cells_number(fields, 2) - cells_number(fields, 1)),
               cells_slice(scratch, shared->cells[CYCLES], cells_number(fields, 3), cycles),
               cells_slice(scratch, shared->cells[BYPASSES], cells_number(fields, 3), cycles));
  }
  return model;
}

void by_name_subtarget(Sheet *sheet) {
  static const char *const tables[] = {"WriteProcResTable", "WriteLatencyTable",
                                       "ReadAdvanceTable",  "Stages",
                                       "OperandCycles",     "ForwardingPaths"};
  Arena *arena = sheet->arena;
  sheet_rewrite(sheet, "\\{ \\{ \\{ ((?:0x[[:xdigit:]]+ULL, )+)\\} \\} \\}", name_bits,
                code_enumerators(arena, sheet_block(sheet, "\\benum \\{")));
  Shared shared = {.resources = arena_string_table(arena)};
  EACH_MATCH(table, "MCProcResourceDesc (\\w+)ProcResources\\[",
             arena_printf(arena, "%s", sheet->text->str)) {
    char *model = match_text(arena, &table, 1);
    g_hash_table_insert(shared.resources, model, describe_resources(sheet, model));
  }
  for (int i = 0; i < TABLE_COUNT; i++)
    shared.cells[i] = sheet_take_cells(sheet, arena_printf(arena, "%s\\[\\] = \\{", tables[i]));
  name_writes(arena, &shared);
  sheet_rewrite(sheet, "MCSchedClassDesc (\\w+)SchedClasses\\[\\] = \\{", describe_classes,
                &shared);
  guint classes = sheet->facts->len;
  sheet_rewrite(sheet, "InstrItinerary (\\w+)\\[\\] = \\{", describe_itineraries, &shared);
  // A table that no row has led into must still be compared.
  for (int i = 0; i < TABLE_COUNT; i++)
    if (i < STAGES ? classes == 0 : sheet->facts->len == classes)
      g_string_append(sheet->text, cells_slice(arena, shared.cells[i], 0, shared.cells[i]->len));
  sheet_replace(sheet, "\\b(case|return) \\d+([:;]) // (\\S+)$", "\\1 \\3\\2");
}
