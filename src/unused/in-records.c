// What an evaluation, or a generator that reads it, may ask for by a name that no file spells.
//   !cast<Predicate>("Has" # part)

#include "unused/readers.h"

#include "base/parallel.h"
#include "links/home.h"
#include "program/evaluations.h"
#include "tblgen/recipes.h"
#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Program *program;
  const GPtrArray *candidates;
  GHashTable *kept;
  GHashTable *faults; // Why a root does not evaluate.
  GMutex lock;
} Survey;

// The names that one root may read.
typedef struct {
  const LinkConventions *conventions;
  const Evaluation *evaluation;
  GHashTable *texts;
  uint32_t walk;
} Reading;

static void add_strings(const Reading *reading, const EvValue *value) {
  if (!value || !value->has_text || !ev_walk_is_first(reading->walk, value))
    return;
  if (value->kind == EV_STRING)
    g_hash_table_add(reading->texts, (char *)ev_text(value));
  for (uint32_t i = 0; value->kind != EV_STRING && i < value->count; i++)
    add_strings(reading, value->items[i]);
}

static bool has_class_among(const EvRecord *record, const GPtrArray *names) {
  EACH(const char, name, names)
    if (ev_record_is_a(record, name))
      return true;
  return false;
}

static void read_records(const Reading *reading) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, reading->evaluation->sought);
  for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
    g_hash_table_add(reading->texts, (char *)ev_text(name));
  const EvRecord *last = NULL;
  EACH(const EvRecord, def, reading->evaluation->defs) {
    bool is_whole = (!last || def->shape != last->shape) &&
                    has_class_among(def, reading->conventions->whole_records);
    last = def;
    for (uint32_t i = 0; i < def->shape->fields->len; i++) {
      add_strings(reading, def->values[i]);
      if (is_whole)
        g_hash_table_add(reading->texts, (char *)ev_shape_field(def->shape, i)->name);
    }
  }
}

static bool is_inert_class(const Reading *reading, const EvRecord *class) {
  return globs_match(reading->conventions->inert_classes, ev_text(class->name));
}

// Each of its classes is an inert one, derives from such, or is a base of such. No table lists
// them.
static bool is_inert(const Reading *reading, const EvRecord *def) {
  EACH(const EvRecord, class, def->shape->classes) {
    bool is_tied = is_inert_class(reading, class) ||
                   has_class_among(class, reading->conventions->inert_classes);
    EACH(const EvRecord, other, def->shape->classes)
      is_tied |= is_inert_class(reading, other) && ev_record_is_a(other, ev_text(class->name));
    if (!is_tied || g_hash_table_contains(reading->texts, ev_text(class->name)))
      return false;
  }
  return def->shape->classes && def->shape->classes->len;
}

static bool may_be_read(const Reading *reading, const Unused *unused) {
  const Evaluation *evaluation = reading->evaluation;
  if (g_hash_table_contains(reading->texts, unused->name))
    return true;
  if (unused->kind != KIND_DEF)
    return unused->kind == KIND_FIELD &&
           globs_match(reading->conventions->read_fields, unused->name);
  // Another arm of an #ifdef may look it up.
  const EvRecord *def = ev_find_def(evaluation, unused->name);
  return !def || evaluation->reads_all_names || evaluation->root->switches->len ||
         !is_inert(reading, def);
}

static bool has_unknown_generator(Arena *arena, Program *program, const TdRoot *root) {
  EACH(const Recipe, recipe, recipes_for_root(arena, program, root->path))
    if (!globs_match(conventions_of(program)->back_ends, recipe->back_end))
      return true;
  return false;
}

static void survey_root(void *item, void *context) {
  const TdRoot *root = item;
  Survey *survey = context;
  g_autoptr(Arena) scratch = arena_new();
  const Evaluated *evaluated = evaluation_of(survey->program, scratch, root, TRACE_NONE);
  Reading reading = {conventions_of(survey->program), evaluated->evaluation,
                     arena_string_table(scratch)};
  if (reading.evaluation) {
    reading.walk = ev_walk_start(reading.evaluation);
    read_records(&reading);
  }
  GHashTable *files = arena_table(scratch);
  EACH(const TdUnit, unit, root->units)
    g_hash_table_add(files, (Source *)unit->file->source);
  HOLD_LOCK(&survey->lock);
  bool is_opaque = has_unknown_generator(scratch, survey->program, root);
  EACH(Unused, unused, survey->candidates)
    if (g_hash_table_contains(files, unused->file->source) &&
        (!reading.evaluation ||
         (unused_is_seen_by_tblgen(unused) && (is_opaque || may_be_read(&reading, unused)))))
      g_hash_table_add(survey->kept, unused);
  if (!reading.evaluation)
    g_hash_table_insert(
        survey->faults, item,
        arena_printf(program_arena(survey->program), "%s",
                     ((const Diagnostic *)evaluated->faults->items->pdata[0])->message));
}

GPtrArray *readers_in_records(Program *program, const GPtrArray *roots,
                              const GPtrArray *candidates) {
  Arena *arena = program_arena(program);
  Survey survey = {program, candidates, arena_table(arena), arena_table(arena)};
  parallel_each("Evaluating", roots, survey_root, &survey);
  EACH(const TdRoot, root, roots)
    if (g_hash_table_contains(survey.faults, root))
      diag_warn(program_diagnostics(program), NOWHERE, UNUSED_NOT_JUDGED, root->path,
                (const char *)g_hash_table_lookup(survey.faults, root));
  GPtrArray *left = arena_list(arena);
  EACH(Unused, unused, candidates)
    if (!g_hash_table_contains(survey.kept, unused))
      g_ptr_array_add(left, unused);
  return left;
}
