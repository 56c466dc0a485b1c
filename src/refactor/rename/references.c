#include "refactor/rename/references.h"

#include "base/patterns.h"
#include "base/words.h"
#include "program/evaluations.h"
#include "refactor/follow/follow.h"
#include "refactor/follow/generated.h"
#include "refactor/follow/passes.h"
#include "refactor/follow/pasted.h"
#include "refactor/rename/stages.h"
#include "refactor/rename/steps.h"
#include "td-eval/text.h"

#define PROBE_NAME DERIVED_UNKNOWN_NAME

// That name, as any filter of a link row may spell it.
#define PROBE_PATTERN "(?i)tdrefactor_?0\\d*"

// Its verdicts and its diagnostics are its own. A `record` gets the probe's name as a whole.
static Deriver *probe_new(Program *program, const char *record) {
  Arena *arena = program_arena(program);
  Verdicts verdicts = verdicts_new(arena, diagnostics_new(arena));
  verdicts.sweeps = !program_settings(program)->is_hasty;
  return deriver_new(program_reporting_to(program, verdicts.diagnostics),
                     (LinkView){verdicts.plan, record, intern_string(PROBE_NAME)},
                     arena_copy(arena, &verdicts, sizeof verdicts));
}

static Reference *reference_from(Arena *arena, const Finding *finding) {
  return ARENA_KEEP(
      arena, Reference, .place = finding->place, .name = finding->name,
      .role = finding->is_declaration ? REFERENCE_DECLARATION : (ReferenceRole)finding->setting,
      .certainty = (Certainty)finding->kind,
      .reason = reason_format(arena, finding->reason->id, "%s",
                              pattern_replace(arena, PROBE_PATTERN, finding->reason->text, "NEW")),
      .link = finding->link);
}

static References probe_follow(Deriver *probe, const GPtrArray *groups) {
  static const Step no_step = {0};
  Program *program = probe->program;
  Arena *arena = program_arena(program);
  GPtrArray *renamings = arena_list(arena);
  EACH(const SymbolGroup, group, groups) {
    const char *name =
        renamings->len ? arena_printf(arena, PROBE_NAME "%u", renamings->len) : PROBE_NAME;
    g_ptr_array_add(renamings, ARENA_KEEP(arena, Renaming, &no_step, group_copy(program, group),
                                          intern_string(name)));
  }
  renamings_complete(program, renamings);
  References references = {arena_list(arena), arena_list(arena)};
  renamings_report_gaps(renamings, probe->verdicts);
  follow_renamings(probe, renamings, &no_step, NULL);
  verdicts_settle(probe->verdicts);
  EACH(const Finding, finding, probe->verdicts->findings)
    g_ptr_array_add(references.items, reference_from(arena, finding));
  EACH(Diagnostic, objection, program_diagnostics(program)->items)
    if (objection->severity >= SEVERITY_REFUSAL) {
      objection->message = pattern_replace(arena, PROBE_PATTERN, objection->message, "NEW");
      g_ptr_array_add(references.cutoffs, objection);
    }
  return references;
}

References references_of_all(Program *program, const GPtrArray *groups) {
  return probe_follow(probe_new(program, NULL), groups);
}

References references_of(Program *program, const SymbolGroup *group) {
  g_autoptr(GPtrArray) groups = g_ptr_array_new();
  g_ptr_array_add(groups, (SymbolGroup *)group);
  return references_of_all(program, groups);
}

static void derive_visited(const TdRoot *root, const Evaluation *evaluation, void *probe) {
  if (evaluation)
    derive_root(probe, root, evaluation);
}

static void respell_first_words(Plan *plan, Place range) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, range.source, LANGUAGE_TABLEGEN);
  for (int at = MAX(tokens_index_at(tokens, range.offset), 0);
       at < tokens.count && tokens.items[at].place.offset < place_end(range); at++) {
    Place word = {range.source, tokens.items[at].place.offset + 1, 0};
    while (tokens.items[at].kind == TOKEN_STRING && is_word_char(place_text(word)[word.length]))
      word.length++;
    if (word.length)
      plan_add(plan, word, PROBE_NAME);
  }
}

References references_of_strings_in(Program *program, const GPtrArray *ranges) {
  Arena *arena = program_arena(program);
  Deriver *probe = probe_new(program, NULL);
  Plan *plan = plan_new(arena);
  EACH(const Place, range, ranges)
    if (place_is_tablegen(*range))
      respell_first_words(plan, *range);
  Verdicts *verdicts = probe->verdicts;
  Verdicts discarded = verdicts_new(arena, diagnostics_new(arena));
  probe->view.plan = plan;
  probe->verdicts = &discarded;
  traced_each(program, program_affected_roots(program, plan_sources(plan)), derive_visited, probe);
  // A spelling that another record keeps is still there afterwards.
  GPtrArray *lost = arena_list(arena);
  EACH(Derived, derived, probe->derived)
    if (!derived->doubt)
      g_ptr_array_add(lost, derived);
  generated_follow(probe->program, lost, NULL, verdicts);
  text_follow(probe->program, lost, verdicts);
  verdicts_settle(verdicts);
  References references = {arena_list(arena), arena_list(arena)};
  EACH(const Finding, finding, verdicts->findings)
    if (finding->link && finding->kind != FINDING_NAMESAKE)
      g_ptr_array_add(references.items, reference_from(arena, finding));
  return references;
}

static void add_pieces(const Deriver *probe, const EvValue *string, const Reason *reason) {
  for (uint32_t i = 0; i < string->count; i++) {
    Place origin = ev_piece_origin(string->items[i]);
    if (origin.source && !plan_touches(probe->verdicts->plan, origin))
      verdicts_add(probe->verdicts,
                   (Finding){FINDING_EDIT, origin, place_intern(origin), place_intern(origin),
                             place_is(origin, probe->view.record) ? REASON(USE) : reason});
  }
}

static void add_record(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Deriver *probe = context;
  const EvRecord *def = evaluation ? ev_find_def(evaluation, probe->view.record) : NULL;
  if (!def || def->is_anonymous)
    return;
  add_pieces(probe, def->name, REASON(PIECE_OF_ITS_NAME));
  EACH(const EvLookup, lookup, evaluation->lookups)
    if (lookup->def == def)
      add_pieces(probe, lookup->name, REASON(BUILDS_ITS_NAME));
  EACH(const TdUnit, unit, root->units)
    g_hash_table_add(probe->sources, (Source *)unit->file->source);
  derive_root(probe, root, evaluation);
}

// Has no items if no record has the step's name.
static References references_of_computed(Program *program, const Step *step) {
  Deriver *probe = probe_new(program, step->name);
  if (computed_may_select(&step->selector))
    traced_each(program, traced_roots_for(program, step->name, step->selector.file), add_record,
                probe);
  if (g_hash_table_size(probe->sources) == 0)
    return (References){0};
  g_ptr_array_add(probe->computed, (char *)step->name);
  g_hash_table_insert(
      probe->new_names, (char *)step->name,
      ARENA_KEEP(program_arena(program), NewName, .old = step->name, .new = probe->view.name));
  return probe_follow(probe, NULL);
}

static References references_of_string(Program *program, Step step) {
  Deriver *probe = probe_new(program, NULL);
  step.text = probe->view.name;
  step_rename_string(program, &step, plan_new(program_arena(program)), probe->verdicts);
  return diagnostics_failed(program_diagnostics(program)) ? (References){0}
                                                          : probe_follow(probe, NULL);
}

static References references_of_declared(Program *program, const Step *step) {
  SymbolGroup *group = select_group(program, step, step->name,
                                    select_renamable(program, step->name, &step->selector));
  if (!group)
    return (References){0};
  group_follow_operands(program, group);
  return references_of(program, group);
}

References references_named(Program *program, const Step *step) {
  if (select_renamable(program, step->name, &step->selector).declarations->len)
    return references_of_declared(program, step);
  References computed = references_of_computed(program, step);
  if (computed.items)
    return computed;
  const SymbolGroup *argument = pasted_arguments(program, step->name, &step->selector);
  if (argument)
    return references_of(program, argument);
  const Step *source = source_step(program, step);
  if (source == step)
    return (References){0};
  if (source && source->kind == STEP_RENAME_STRING)
    return references_of_string(program, *source);
  return references_of_declared(program, source ? source : step);
}
