#include "check/regexes.h"

#include "links/instregex.h"

#include <string.h>

// The names of the instructions among some records, in order, and what each pattern picks first.
typedef struct {
  GString *names; // Each has a line.
  GHashTable *picks;
} Instructions;

static Instructions instructions_among(Arena *arena, const GPtrArray *records) {
  Instructions instructions = {g_string_append_c(arena_string(arena), '\n'), arena_table(arena)};
  EACH(const RecordSummary, record, records)
    if (record->is_instruction)
      g_string_append_c(g_string_append(instructions.names, record->name), '\n');
  return instructions;
}

// NULL if it picks none.
static const char *first_pick(Instructions instructions, const char *text) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(instructions.picks, text, NULL, &known))
    return known;
  g_autoptr(Arena) scratch = arena_new();
  Instregex *pattern = instregex_new(scratch, text);
  GString *name = arena_string(scratch);
  const char *at = instructions.names->str + 1;
  while (!known && *at && (at = strstr(at, instregex_core(pattern)))) {
    while (at[-1] != '\n')
      at--;
    g_string_append_len(g_string_truncate(name, 0), at, (gssize)strcspn(at, "\n"));
    known = instregex_picks(pattern, name->str) ? (char *)intern_string(name->str) : NULL;
    at += name->len + 1;
  }
  g_hash_table_insert(instructions.picks, (char *)text, known);
  return known;
}

static void check_literal(Arena *arena, Place literal, Instructions present,
                          const Instructions *lost, GPtrArray *problems) {
  const char *text = intern_string(arena_take(arena, g_strcompress(place_intern(literal))));
  const char *former = lost ? first_pick(*lost, text) : NULL;
  if ((former || !lost) && !first_pick(present, text))
    problems_add(
        arena, problems,
        (Problem){PROBLEM_BROKEN_LINK, literal, place_intern(literal),
                  arena_printf(arena, "the instregex \"%s\" picks no instruction%s", text,
                               former ? arena_printf(arena, "; it picked '%s'", former) : "")});
}

void regexes_check(Arena *arena, const RootSummary *summary, const GPtrArray *lost,
                   GPtrArray *problems) {
  Instructions present = instructions_among(arena, summary->records);
  Instructions gone = instructions_among(arena, lost);
  const char *head = intern_string(INSTREGEX_OPERATOR);
  EACH(const TdUnit, unit, summary->root->units) {
    const TdNode *nodes = unit->file->nodes;
    for (const TdNode *node = nodes; node < nodes + nodes->size; node++) {
      if (node->kind != TD_DAG || td_child(node, TD_AS_VALUE)->text != head ||
          (!lost && td_is_skipped(unit, node->start)))
        continue;
      TD_EACH(item, node, TD_AS_ITEM)
        if (item->kind == TD_STRING)
          check_literal(arena, td_content(unit->file, item), present, lost ? &gone : NULL,
                        problems);
    }
  }
}
