#include "check/regexes.h"

#include "links/instregex.h"

// The first instruction among the `RecordSummary *` that it picks; NULL if there is none.
static const char *first_pick(Instregex *pattern, const GPtrArray *records) {
  EACH(const RecordSummary, record, records)
    if (record->is_instruction && instregex_picks(pattern, record->name))
      return record->name;
  return NULL;
}

static void check_literal(Arena *arena, Place literal, const RootSummary *summary,
                          const GPtrArray *lost, GPtrArray *problems) {
  g_autoptr(Arena) scratch = arena_new();
  g_autofree char *text = g_strcompress(place_intern(literal));
  Instregex *pattern = instregex_new(scratch, text);
  const char *former = first_pick(pattern, lost);
  if ((former || !lost) && !first_pick(pattern, summary->records))
    problems_add(
        arena, problems,
        (Problem){PROBLEM_BROKEN_LINK, literal, place_intern(literal),
                  arena_printf(arena, "the instregex \"%s\" picks no instruction%s", text,
                               former ? arena_printf(arena, "; it picked '%s'", former) : "")});
}

void regexes_check(Arena *arena, const RootSummary *summary, const GPtrArray *lost,
                   GPtrArray *problems) {
  const char *head = intern_string(INSTREGEX_OPERATOR);
  EACH(const TdUnit, unit, summary->root->units) {
    const TdNode *nodes = unit->file->nodes;
    for (const TdNode *node = nodes; node < nodes + nodes->size; node++) {
      if (node->kind != TD_DAG || td_child(node, TD_AS_VALUE)->text != head ||
          (!lost && td_is_skipped(unit, node->start)))
        continue;
      TD_EACH(item, node, TD_AS_ITEM)
        if (item->kind == TD_STRING)
          check_literal(arena, td_content(unit->file, item), summary, lost, problems);
    }
  }
}
