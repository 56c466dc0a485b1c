// mlir-tblgen, which writes a block of its namespace for each record, in the order of the names.

#include "verify/sheets/by-name.h"

#define CONSTRAINT "__mlir_ods_local_\\w+"

static const char *keep_constraint(Sheet *sheet, const Match *match, const char *body,
                                   void *checks) {
  g_hash_table_insert(checks, match_text(sheet->arena, match, 1),
                      code_plain(sheet->arena, body, false));
  return "";
}

static const char *write_constraint(Sheet *sheet, const Match *match, const char *body,
                                    void *checks) {
  (void)body;
  const char *check = g_hash_table_lookup(checks, match_text(sheet->arena, match, 0));
  return check ? arena_printf(sheet->arena, "[%s]", check) : NULL;
}

typedef struct {
  int read; // How far the text has been searched.
  const char *line;
} Condition;

// A block, or a macro after one, keeps only the condition that it stands under.
static const char *take_block(Sheet *sheet, const Match *match, const char *body, void *context) {
  Condition *condition = context;
  const char *later =
      g_strrstr_len(match->text + condition->read, match->start[0] - condition->read, "\n#if");
  *condition = (Condition){match->start[0], later ? later + 1 : condition->line};
  sheet_fact(sheet, "%.*s %s %s", (int)strcspn(condition->line, "\n"), condition->line,
             match_text(sheet->arena, match, 0), body ? code_plain(sheet->arena, body, true) : "");
  return "";
}

static const char *sort_list(Sheet *sheet, const Match *match, const char *body, void *unused) {
  (void)body, (void)unused;
  GPtrArray *names = arena_list(sheet->arena);
  EACH(const Cell, cell, code_cells(sheet->arena, match_text(sheet->arena, match, 0)))
    g_ptr_array_add(names, (char *)cell->code);
  return texts_join_sorted(sheet->arena, names, ",\n");
}

void by_name_dialect(Sheet *sheet) {
  GHashTable *checks = arena_string_table(sheet->arena);
  sheet_rewrite(sheet, "^static [\\w:]+ (" CONSTRAINT ")\\([^)]*\\) \\{", keep_constraint, checks);
  sheet_rewrite(sheet, CONSTRAINT, write_constraint, checks);
  sheet_rewrite(sheet, "^(?:[\\w:]+,\\n)+[\\w:]+$", sort_list, NULL);
  sheet_rewrite(sheet, "^namespace \\w+ \\{", take_block, &(Condition){0, ""});
  sheet_rewrite(sheet, "^MLIR_\\w+_TYPE_ID\\(.*", take_block, &(Condition){0, ""});
}
