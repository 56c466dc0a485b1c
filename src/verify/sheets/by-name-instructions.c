// -gen-instr-info, whose tables are in the order of the opcodes and share their rows.

#include "verify/sheets/by-name.h"

enum { OPCODE, OPERAND_COUNT, SCHED_CLASS = 4, USE_COUNT, DEF_COUNT, FIRST_OFFSET, SECOND_OFFSET };

typedef struct {
  GPtrArray *opcodes, *sched_classes;
  GHashTable *lists;              // Up to LLVM 16: "OperandInfo2" -> its content.
  GPtrArray *operands, *implicit; // Since then: the cells that offsets lead into.
} Tables;

static const char *keep_list(Sheet *sheet, const Match *match, const char *body, void *lists) {
  g_hash_table_insert(lists, match_text(sheet->arena, match, 1),
                      code_plain(sheet->arena, body, false));
  return "";
}

static const char *field_by_name(Arena *arena, const Tables *tables, const GPtrArray *fields,
                                 guint index) {
  const char *code = cells_code(fields, index);
  const char *list = g_hash_table_lookup(tables->lists, code);
  if (list)
    return arena_printf(arena, "[%s]", list);
  if (index == SCHED_CLASS)
    return texts_at(tables->sched_classes, cells_number(fields, index));
  if (!tables->operands || (index != FIRST_OFFSET && index != SECOND_OFFSET))
    return code;
  bool implicit_first = strstr(cells_code(fields, FIRST_OFFSET), "ImpOpBase");
  return implicit_first == (index == FIRST_OFFSET)
             ? cells_slice(arena, tables->implicit, cells_number(fields, index),
                           cells_number(fields, USE_COUNT) + cells_number(fields, DEF_COUNT))
             : cells_slice(arena, tables->operands, cells_number(fields, index),
                           cells_number(fields, OPERAND_COUNT));
}

static void describe_instructions(Sheet *sheet, Tables *tables) {
  Arena *arena = sheet->arena;
  tables->lists = arena_string_table(arena);
  sheet_rewrite(sheet, "^static const \\w+ ((?:ImplicitList|OperandInfo)\\d+)\\[\\] = \\{",
                keep_list, tables->lists);
  GPtrArray *rows = sheet_take_cells(sheet, "const MCInstrDesc \\w+Insts\\[\\] = \\{");
  const GPtrArray *parts = sheet_take_cells(sheet, "const \\w+InstrTable \\w+Descs = \\{");
  // LLVM 22 has padding before the last.
  if (parts->len >= 3) {
    bool operands_first = strstr(cells_code(parts, 1), "MCOI::");
    rows = cell_parts(arena, parts->pdata[0]);
    tables->operands = cell_parts(arena, parts->pdata[operands_first ? 1 : parts->len - 1]);
    tables->implicit = cell_parts(arena, parts->pdata[operands_first ? 2 : 1]);
  } else {
    EACH(const Cell, part, parts)
      sheet_fact(sheet, "%s", part->code);
  }
  EACH(const Cell, row, rows) {
    g_autoptr(Arena) scratch = arena_new();
    const GPtrArray *fields = cell_parts(scratch, row);
    GPtrArray *texts = arena_list(scratch);
    for (guint i = OPERAND_COUNT; i < fields->len; i++)
      g_ptr_array_add(texts, (char *)field_by_name(scratch, tables, fields, i));
    sheet_fact(sheet, "%s: %s", texts_at(tables->opcodes, cells_number(fields, OPCODE)),
               texts_join(scratch, texts, ", "));
  }
}

static void describe_operand_types(Sheet *sheet, const Tables *tables) {
  const GPtrArray *offsets = sheet_take_cells(sheet, " Offsets\\[\\] = \\{");
  const GPtrArray *types = sheet_take_cells(sheet, " OpcodeOperandTypes\\[\\] = \\{");
  for (guint i = 0; i < offsets->len; i++) {
    guint64 end = i + 1 < offsets->len ? cells_number(offsets, i + 1) : types->len;
    sheet_fact(
        sheet, "%s: operand types %s", texts_at(tables->opcodes, i),
        cells_slice(sheet->arena, types, cells_number(offsets, i), end - cells_number(offsets, i)));
  }
}

static const char *name_row(Sheet *sheet, const Match *match, const char *body, void *rows) {
  (void)body;
  return arena_printf(sheet->arena, "[%s]", texts_at(rows, match_number(match, 1)));
}

// Takes out a table of shared rows, and puts each row in place of its index.
static void inline_rows(Sheet *sheet, const char *table, GPtrArray *rows) {
  sheet_rewrite(sheet, arena_printf(sheet->arena, "(?<=return )%s\\[(\\d+)\\]", table), name_row,
                rows);
}

static GPtrArray *take_rows(Sheet *sheet, const char *pattern) {
  GPtrArray *rows = arena_list(sheet->arena);
  EACH(const Cell, row, sheet_take_cells(sheet, pattern))
    g_ptr_array_add(rows, (char *)row->code);
  return rows;
}

static bool is_asked(const Sheet *sheet, const char *operand) {
  return !sheet->asked_operands || g_hash_table_contains(sheet->asked_operands, operand);
}

// By number. They are listed in another order, after which a count would be wrong.
static GPtrArray *take_operand_names(Sheet *sheet) {
  const char *body =
      sheet_take(sheet, "(?:namespace OpName \\{\\s*enum|enum class OpName\\b[\\w :]*) ?\\{");
  const GPtrArray *cells = code_cells(sheet->arena, body);
  GPtrArray *names = arena_list(sheet->arena);
  g_ptr_array_set_size(names, (int)cells->len);
  guint index = 0;
  EACH(char, name, code_enumerators(sheet->arena, body)) {
    guint64 number =
        strchr(cells_code(cells, index), '=') ? cells_number(cells, index) : cells->len;
    index++;
    if (is_asked(sheet, name))
      sheet_fact(sheet, "operand name %s", name);
    if (number < names->len)
      names->pdata[number] = name;
  }
  return names;
}

static void describe_named_operands(Sheet *sheet, const Tables *tables) {
  Arena *arena = sheet->arena;
  const GPtrArray *names = take_operand_names(sheet);
  GPtrArray *maps = arena_list(arena);
  EACH(const Cell, row, sheet_take_cells(sheet, "_t OperandMap ?\\[\\]\\[\\d+\\] = \\{")) {
    const GPtrArray *indices = cell_parts(arena, row);
    GPtrArray *pairs = arena_list(arena);
    for (guint i = 0; i < indices->len; i++)
      if (strcmp(cells_code(indices, i), "-1") != 0 &&
          (i >= names->len || !names->pdata[i] || is_asked(sheet, names->pdata[i])))
        g_ptr_array_add(pairs,
                        arena_printf(arena, "%s = %s", texts_at(names, i), cells_code(indices, i)));
    g_ptr_array_add(maps, (char *)texts_join_sorted(arena, pairs, ", "));
  }
  inline_rows(sheet, "OperandMap", maps);
  const GPtrArray *inverse = take_rows(sheet, "OpName OperandMap\\[\\]\\[\\d+\\] = \\{");
  const GPtrArray *indices = sheet_take_cells(sheet, " InstructionIndex\\[\\] = \\{");
  for (guint i = 0; i < indices->len; i++)
    sheet_fact(sheet, "%s: operands %s %s", texts_at(tables->opcodes, i),
               texts_at(maps, cells_number(indices, i)),
               inverse->len && !sheet->asked_operands ? texts_at(inverse, cells_number(indices, i))
                                                      : "");
  sheet_replace(sheet, "(_t OperandMap ?\\[\\])\\[\\d+\\]", "\\1");
  inline_rows(sheet, "SizeMap", take_rows(sheet, " SizeMap\\[\\]\\[\\d+\\] = \\{"));
  inline_rows(sheet, "TypeMap", take_rows(sheet, " TypeMap\\[\\]\\[\\d+\\] = \\{"));
}

static const char *describe_each(Sheet *sheet, const Match *match, const char *body,
                                 void *opcodes) {
  const GPtrArray *cells = code_cells(sheet->arena, body);
  const char *table = match_text(sheet->arena, match, 1);
  for (guint i = 0; i < cells->len; i++)
    sheet_fact(sheet, "%s: %s %s", texts_at(opcodes, i), table, cells_code(cells, i));
  return table;
}

void by_name_instructions(Sheet *sheet) {
  Tables tables = {code_enumerators(sheet->arena, sheet_block(sheet, "\\benum \\{")),
                   code_enumerators(sheet->arena, sheet_block(sheet, "\\bSched \\{\\s*enum \\{"))};
  describe_instructions(sheet, &tables);
  describe_operand_types(sheet, &tables);
  describe_named_operands(sheet, &tables);
  sheet_rewrite(sheet, "Instr(\\w*Deprecation\\w+)\\[\\] = \\{", describe_each, tables.opcodes);
}
