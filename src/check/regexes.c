#include "check/regexes.h"

#include "links/instregex.h"

// The names of the instructions among some records, in order, and what each pattern picks first.
typedef struct {
  GPtrArray *names;
  GHashTable *picks;
} Instructions;

static Instructions instructions_among(Arena *arena, const GPtrArray *records) {
  Instructions instructions = {arena_list(arena), arena_table(arena)};
  EACH(const RecordSummary, record, records)
    if (record->is_instruction)
      g_ptr_array_add(instructions.names, (char *)record->name);
  return instructions;
}

// NULL if it picks none.
static const char *first_pick(Instructions instructions, const char *text) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(instructions.picks, text, NULL, &known))
    return known;
  g_autoptr(Arena) scratch = arena_new();
  Instregex *pattern = instregex_new(scratch, text);
  EACH(char, name, instructions.names)
    if (instregex_picks(pattern, name)) {
      known = name;
      break;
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
