#include "check/summary.h"

#include "base/parallel.h"
#include "check/labels.h"
#include "check/tables.h"
#include "links/instregex.h"
#include "links/subjects.h"
#include "program/evaluations.h"
#include "td-eval/text.h"

#include <string.h>

typedef struct {
  Program *program;
  GPtrArray *rows;
  const GPtrArray *labels;
  GMutex lock;
} SummaryJob;

typedef struct {
  RootSummary *summary;
  GString *scope, *key;
  const EvRecord *def; // The last one seen, and its name.
  const char *name;
} Speller;

// The spellings of generated code share one space. Each other row has its own.
static char *key_of(GString *key, const char *space, const char *scope, const char *text) {
  g_string_append_c(g_string_assign(key, space), ' ');
  g_string_append_c(g_string_append(key, scope ? scope : "?"), ' ');
  return g_string_append(key, text)->str;
}

const Spelling *summary_spelling(const RootSummary *summary, const char *scope, const char *text) {
  g_autoptr(GString) key = g_string_new("");
  return g_hash_table_lookup(summary->spelling_keyed, key_of(key, "", scope, text));
}

bool summary_has(const RootSummary *summary, const Spelling *spelling) {
  return g_hash_table_contains(summary->spelling_keyed, spelling->key);
}

bool summary_has_text(const RootSummary *summary, const char *text) {
  g_autoptr(GString) key = g_string_new("");
  EACH(const LinkRow, row, summary->rows)
    if (row->kind == LINK_TEXT &&
        g_hash_table_contains(summary->spelling_keyed, key_of(key, row->id, NULL, text)))
      return true;
  return false;
}

static Spelling *add_spelling(Speller *speller, const LinkSpelling *filled, const char *scope) {
  RootSummary *summary = speller->summary;
  const char *key = key_of(speller->key, filled->row->kind <= LINK_MEMBER ? "" : filled->row->id,
                           scope, filled->text->str);
  Spelling *spelling = g_hash_table_lookup(summary->spelling_keyed, key);
  if (spelling) {
    spelling->has_other_records |= spelling->record != speller->name;
    return spelling;
  }
  char *kept = arena_strndup(summary->arena, key, speller->key->len);
  spelling = ARENA_KEEP(summary->arena, Spelling, .row = filled->row, .template = filled->template,
                        .key = kept, .text = kept + speller->key->len - filled->text->len,
                        .scope = intern_string(scope), .record = speller->name);
  g_hash_table_insert(summary->spelling_keyed, kept, spelling);
  g_ptr_array_add(summary->spellings, spelling);
  return spelling;
}

static void spell(const LinkSpelling *filled, void *context) {
  Speller *speller = context;
  const LinkRow *row = filled->row;
  if (speller->def != filled->subject->def)
    speller->name = intern_string(ev_text(filled->subject->def->name));
  speller->def = filled->subject->def;
  if (!row->scopes)
    add_spelling(speller, filled, NULL);
  GPtrArray *scopes = row->kind == LINK_TEXT
                          ? subjects_scopes(speller->summary->arena, row, filled->subject)
                          : NULL;
  if (scopes && scopes->len)
    add_spelling(speller, filled, scopes->pdata[0])->scopes = scopes;
  EACH(const LinkTemplate, scope, scopes ? NULL : row->scopes)
    if (template_fill(scope, filled->subject, (LinkView){0}, speller->scope, NULL))
      add_spelling(speller, filled, speller->scope->str + strspn(speller->scope->str, ":"));
}

static void add_records(RootSummary *summary, const Evaluation *evaluation) {
  const EvShape *shape = NULL;
  bool is_instruction = false;
  EACH(const EvRecord, def, evaluation->defs) {
    if (def->is_anonymous)
      continue;
    is_instruction = def->shape == shape ? is_instruction : ev_record_is_a(def, INSTREGEX_CLASS);
    shape = def->shape;
    RecordSummary *record =
        ARENA_KEEP(summary->arena, RecordSummary, .name = intern_string(ev_text(def->name)),
                   .statements = arena_list(summary->arena), .is_instruction = is_instruction);
    for (const EvStep *step = def->steps; step; step = step->inner)
      g_ptr_array_add(record->statements, place_keep(summary->arena, ev_step_place(step)));
    g_ptr_array_add(summary->records, record);
    g_hash_table_insert(summary->record_named, (char *)record->name, record);
  }
}

static void summarize(void *item, void *context) {
  RootSummary *summary = item;
  SummaryJob *job = context;
  g_autoptr(Arena) scratch = arena_new();
  Diagnostics *faults = diagnostics_new(summary->arena);
  const Evaluated *evaluated = evaluation_of(job->program, scratch, summary->root, TRACE_NONE);
  const Evaluation *evaluation = evaluated->evaluation;
  diagnostics_append(faults, evaluated->faults);
  g_mutex_lock(&job->lock);
  summary->home = home_of(job->program, summary->root, evaluation);
  LinkHome home = *summary->home;
  g_mutex_unlock(&job->lock);
  EACH(const Diagnostic, fault, evaluation ? NULL : faults->items)
    if (!summary->failure && fault->severity >= SEVERITY_REFUSAL)
      summary->failure = fault;
  if (!evaluation)
    return;
  add_records(summary, evaluation);
  subjects_spell(
      evaluation, &home, job->rows, spell,
      &(Speller){.summary = summary, .scope = arena_string(scratch), .key = arena_string(scratch)});
  tables_check(summary->arena, program_link_table(job->program), &home, evaluation,
               summary->string_problems);
  dangling_labels_check(summary->arena, conventions_of(job->program), evaluation, job->labels,
                        summary->string_problems);
}

GPtrArray *summaries_of(Program *program, const GPtrArray *roots, SummaryQuery query) {
  SummaryJob job = {program, arena_list(program_arena(program)), query.labels};
  EACH(LinkRow, row, program_link_table(program)->rows)
    if (query.kinds >> row->kind & 1 && !row->is_glued && !row->needs_together)
      g_ptr_array_add(job.rows, row);
  GPtrArray *summaries = arena_list(program_arena(program));
  EACH(const TdRoot, root, roots) {
    Arena *own = arena_child(program_arena(program));
    RootSummary *summary = ARENA_KEEP(
        own, RootSummary, .arena = own, .root = root, .rows = job.rows, .records = arena_list(own),
        .spellings = arena_list(own), .record_named = arena_string_table(own),
        .spelling_keyed = arena_string_table(own), .string_problems = arena_list(own));
    g_ptr_array_add(summaries, summary);
  }
  if (program_settings(program)->is_frugal)
    g_ptr_array_foreach(summaries, summarize, &job);
  else
    parallel_each("Evaluating", summaries, summarize, &job);
  return summaries;
}
