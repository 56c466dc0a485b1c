#include "refactor/select/values.h"

#include "program/evaluations.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

enum { LONGEST_VALUE = 1 << 16 };

struct Values {
  Program *program;
  const GPtrArray *filters;
  GHashTable *counts;    // Statement -> a ValueMatches for each filter.
  GHashTable *evaluated; // The roots.
  GHashTable *asked;     // The sources whose roots are all among them.
  GHashTable *unknown;   // The sources of the roots that do not evaluate.
};

Values *values_new(Program *program, const GPtrArray *filters) {
  Arena *arena = program_arena(program);
  return ARENA_KEEP(arena, Values, program, filters, arena_table(arena), arena_table(arena),
                    arena_table(arena), arena_table(arena));
}

// A string counts without its quotes, and bits count as their number too.
static bool value_passes(const TextTest *test, const EvValue *value, GString *text) {
  int64_t number = 0;
  if (!value || value->kind == EV_STRING)
    return value && text_test_passes(test, ev_text(value));
  if (ev_as_int(value, &number)) {
    g_string_printf(text, "%" G_GINT64_FORMAT, number);
    if (text_test_passes(test, text->str))
      return true;
  }
  ev_print_within(g_string_truncate(text, 0), value, LONGEST_VALUE);
  return text_test_passes(test, text->str);
}

static void count(Values *values, const TdNode *statement, guint filter, bool passes) {
  ValueMatches *all = g_hash_table_lookup(values->counts, statement);
  if (!all) {
    all = ARENA_ARRAY(program_arena(values->program), ValueMatches, values->filters->len);
    g_hash_table_insert(values->counts, (TdNode *)statement, all);
  }
  *(passes ? &all[filter].passing : &all[filter].failing) = true;
}

static void count_record(Values *values, const EvRecord *def, guint filter, GString *text) {
  bool passes = true;
  EACH(const TextTest, test, ((const Filter *)values->filters->pdata[filter])->values)
    passes = passes && value_passes(test, ev_record_value(def, test->subject), text);
  for (const EvStep *step = def->steps; step; step = step->inner)
    for (const TdNode *node = step->site.node; node; node = td_parent(node))
      count(values, node, filter, passes);
  EACH(const EvRecord, class, def->shape->classes)
    count(values, class->template->source->statement.node, filter, passes);
}

static void count_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Values *values = context;
  g_autoptr(GString) text = g_string_new("");
  EACH(const TdUnit, unit, evaluation ? NULL : root->units)
    g_hash_table_add(values->unknown, (Source *)unit->file->source);
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL)
    for (guint filter = 0; filter < values->filters->len; filter++)
      count_record(values, def, filter, text);
}

ValueMatches values_match(Values *values, const Filter *filter, TdSite statement) {
  Program *program = values->program;
  Source *source = (Source *)statement.unit->file->source;
  if (g_hash_table_add(values->asked, source)) {
    GPtrArray *sources = arena_list(program_arena(program));
    GPtrArray *roots = arena_list(program_arena(program));
    g_ptr_array_add(sources, source);
    EACH(TdRoot, root, program_affected_roots(program, sources))
      if (g_hash_table_add(values->evaluated, root))
        g_ptr_array_add(roots, root);
    traced_each(values->program, roots, count_root, values);
  }
  guint index = 0;
  g_ptr_array_find((GPtrArray *)values->filters, filter, &index);
  const ValueMatches *all = NULL;
  for (const TdNode *node = statement.node; node && !all; node = td_parent(node)) {
    all = g_hash_table_lookup(values->counts, node);
    if (node->role == TD_AS_BODY)
      break;
  }
  ValueMatches matches = all ? all[index] : (ValueMatches){0};
  matches.is_unknown = g_hash_table_contains(values->unknown, source);
  return matches;
}
