#include "check/yield.h"

#include "base/parallel.h"
#include "check/tables.h"
#include "links/instregex.h"
#include "links/subjects.h"
#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Program *program;
  GPtrArray *rows;
  GMutex lock;
} Harvest;

typedef struct {
  Yield *yield;
  GString *scope, *key;
  const EvRecord *def; // The last one seen, and its name.
  const char *name;
} Speller;

static char *key_of(GString *key, const char *scope, const char *text) {
  g_string_append_c(g_string_assign(key, scope ? scope : "?"), ' ');
  return g_string_append(key, text)->str;
}

const Spelling *yield_spelling(const Yield *yield, const char *scope, const char *text) {
  g_autoptr(GString) key = g_string_new("");
  return g_hash_table_lookup(yield->spelling_keyed, key_of(key, scope, text));
}

static void add_spelling(Speller *speller, const LinkSpelling *filled, const char *scope) {
  Yield *yield = speller->yield;
  const char *key = key_of(speller->key, scope, filled->text->str);
  Spelling *spelling = g_hash_table_lookup(yield->spelling_keyed, key);
  if (spelling) {
    spelling->has_other_records |= spelling->record != speller->name;
    return;
  }
  char *kept = arena_strndup(yield->arena, key, speller->key->len);
  spelling = ARENA_KEEP(yield->arena, Spelling, .row = filled->row, .template = filled->template,
                        .text = kept + speller->key->len - filled->text->len,
                        .scope = intern_string(scope), .record = speller->name);
  g_hash_table_insert(yield->spelling_keyed, kept, spelling);
  g_ptr_array_add(yield->spellings, spelling);
}

static void spell(const LinkSpelling *filled, void *context) {
  Speller *speller = context;
  if (speller->def != filled->subject->def)
    speller->name = intern_string(ev_text(filled->subject->def->name));
  speller->def = filled->subject->def;
  if (!filled->row->scopes)
    add_spelling(speller, filled, NULL);
  EACH(const LinkTemplate, scope, filled->row->scopes)
    if (template_fill(scope, filled->subject, (LinkView){0}, speller->scope, NULL))
      add_spelling(speller, filled, speller->scope->str + strspn(speller->scope->str, ":"));
}

static void add_records(Yield *yield, const Evaluation *evaluation) {
  const EvShape *shape = NULL;
  bool is_instruction = false;
  EACH(const EvRecord, def, evaluation->defs) {
    if (def->is_anonymous)
      continue;
    is_instruction = def->shape == shape ? is_instruction : ev_record_is_a(def, INSTREGEX_CLASS);
    shape = def->shape;
    YieldedRecord *record =
        ARENA_KEEP(yield->arena, YieldedRecord, .name = intern_string(ev_text(def->name)),
                   .statements = arena_list(yield->arena), .is_instruction = is_instruction);
    for (const EvStep *step = def->steps; step; step = step->inner)
      g_ptr_array_add(record->statements, place_keep(yield->arena, ev_step_place(step)));
    g_ptr_array_add(yield->records, record);
    g_hash_table_insert(yield->record_named, (char *)record->name, record);
  }
}

static void reap(void *item, void *context) {
  Yield *yield = item;
  Harvest *harvest = context;
  g_autoptr(Arena) scratch = arena_new();
  Diagnostics *faults = diagnostics_new(yield->arena);
  const Evaluation *evaluation = ev_evaluate(scratch, yield->root, (EvOptions){0}, faults);
  g_mutex_lock(&harvest->lock);
  yield->home = home_of(harvest->program, yield->root, evaluation);
  LinkHome home = *yield->home;
  g_mutex_unlock(&harvest->lock);
  EACH(const Diagnostic, fault, evaluation ? NULL : faults->items)
    if (!yield->failure && fault->severity >= SEVERITY_REFUSAL)
      yield->failure = fault;
  if (!evaluation)
    return;
  add_records(yield, evaluation);
  subjects_spell(
      evaluation, &home, harvest->rows, spell,
      &(Speller){.yield = yield, .scope = arena_string(scratch), .key = arena_string(scratch)});
  tables_check(yield->arena, program_link_table(harvest->program), &home, evaluation,
               yield->table_problems);
}

GPtrArray *yields_of(Program *program, const GPtrArray *roots) {
  GPtrArray *yields = arena_list(program_arena(program));
  EACH(const TdRoot, root, roots) {
    Arena *own = arena_child(program_arena(program));
    Yield *yield =
        ARENA_KEEP(own, Yield, .arena = own, .root = root, .records = arena_list(own),
                   .spellings = arena_list(own), .record_named = arena_string_table(own),
                   .spelling_keyed = arena_string_table(own), .table_problems = arena_list(own));
    g_ptr_array_add(yields, yield);
  }
  Harvest harvest = {program, subjects_rows(program_arena(program), program_link_table(program),
                                            LINK_GENERATED, LINK_MEMBER)};
  parallel_each("Evaluating", yields, reap, &harvest);
  return yields;
}
