// The readers of what tblgen generates. The input is a back end's name on a line, and its output.

#include "input.h"
#include "verify/rows.h"
#include "verify/sameness.h"

#include <string.h>

static void read_rows(Arena *arena, const char *text) {
  static const char records[] =
      "class Instruction { string Namespace = \"Toy\"; bit isPseudo = 1; }"
      "def ADD : Instruction; def SUB : Instruction; def MUL : Instruction;";
  const TdRoot *root =
      input_root(arena, source_new(arena, "Root.td", records, strlen(records)), 14);
  Inventory *inventory = inventory_new(arena);
  inventory_read(inventory, ev_evaluate(arena, root, (EvOptions){0}, diagnostics_new(arena)),
                 false);
  rows_read(inventory, BACKING_TABLE, text);
  rows_read(inventory, BACKING_MAPPING, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  const char *text = input_source(arena, "", data, size)->text;
  const char *back_end = arena_strndup(arena, text, strcspn(text, "\n"));
  read_rows(arena, text);
  GPtrArray *steps = arena_list(arena);
  g_ptr_array_add(
      steps, step_keep(arena, (Step){STEP_RENAME, intern_string("ADD"), intern_string("PLUS")}));
  GPtrArray *rules = arena_list(arena);
  g_ptr_array_add(rules, rule_of_steps(arena, steps));
  GPtrArray *intrinsics = arena_list(arena);
  g_ptr_array_add(intrinsics, "int_toy_add");
  const GeneratedText texts[] = {{text, intrinsics}, {text, intrinsics}};
  g_assert_cmpint(sameness_of(arena, back_end, texts, name_map_new(arena, rules)).verdict, ==,
                  FILE_EQUAL);
  return 0;
}
