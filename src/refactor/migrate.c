#include "refactor/migrate.h"

#include "base/words.h"
#include "program/evaluations.h"
#include "refactor/bulk.h"
#include "refactor/bystanders.h"
#include "refactor/companions.h"
#include "refactor/follow/decided.h"
#include "refactor/follow/forecast.h"
#include "refactor/follow/learn.h"
#include "refactor/rename/stages.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/notation.h"
#include "refactor/select/select.h"
#include "refactor/structure/steps.h"
#include "refactor/sweep/sweep.h"
#include "refactor/sweep/unseen.h"
#include "refactor/upstream.h"

static void check_paths(Program *program, const Plan *plan) {
  EACH(const Source, source, plan_sources(plan)) {
    const char *objection =
        worktree_objection(snapshot_tree(program_snapshot(program)), source->path);
    if (!objection && snapshot_has(program_snapshot(program), source->path))
      continue;
    const Edit *first = plan_edits(plan, source)->pdata[0];
    diag_refuse(program_diagnostics(program), first->place, PATH_NOT_EDITABLE,
                objection ? objection : "is excluded");
    diag_note(program_diagnostics(program), NOWHERE, MIGRATE_IN_OWNER);
  }
}

// An error that arose amid all renames is the step's whose edit, or whose text, it points at.
static void attribute_errors(const Rule *rule, const Verdicts *verdicts, guint first) {
  const GPtrArray *items = verdicts->diagnostics->items;
  for (guint i = first; i < items->len; i++) {
    Diagnostic *error = items->pdata[i];
    if (error->step || error->severity < SEVERITY_REFUSAL || !error->place.source)
      continue;
    error->step = plan_step_within(verdicts->plan, error->place);
    EACH(const Step, step, rule->steps)
      if (step->name_place.source &&
          (place_compare(step->name_place, error->place) == 0 ||
           (step->text_place.source && place_compare(step->text_place, error->place) == 0)))
        error->step = step->number;
  }
}

// The text of a place after a plan that leaves it alone.
static Place place_after(const Plan *plan, Program *after, Place place) {
  Place moved = {snapshot_read(program_snapshot(after), place.source->path), place.offset,
                 place.length};
  EACH(const Edit, edit, plan_edits(plan, place.source))
    if (place_end(edit->place) <= place.offset)
      moved.offset += (uint32_t)strlen(edit->text) - edit->place.length;
  return moved;
}

typedef struct {
  Finding *finding;
  Place place; // In the latest program.
} Doubt;

// A later step may rewrite or remove what an earlier one could not resolve.
static void carry_doubts(Migration *migration, const Verdicts *verdicts, Program *after) {
  GPtrArray *open = arena_list(verdicts->arena);
  EACH(Doubt, doubt, migration->doubts)
    if (plan_touches(verdicts->plan, doubt->place))
      g_ptr_array_remove(migration->findings, doubt->finding);
    else
      g_ptr_array_add(open, doubt);
  EACH(Finding, finding, verdicts->findings)
    if (finding->kind == FINDING_UNRESOLVED && !finding->is_caveat)
      g_ptr_array_add(open, ARENA_KEEP(verdicts->arena, Doubt, finding, finding->place));
  migration->doubts = arena_list(verdicts->arena);
  EACH(Doubt, doubt, open) {
    doubt->place = place_after(verdicts->plan, after, doubt->place);
    if (doubt->place.source)
      g_ptr_array_add(migration->doubts, doubt);
  }
}

static Verdicts start_stage(Program *program, const Rule *rule, unsigned step) {
  Verdicts verdicts = verdicts_new(program_arena(program), program_diagnostics(program));
  verdicts.sweeps = !program_settings(program)->is_hasty;
  verdicts.decisions = rule->decisions;
  verdicts.guests = snapshot_guests(program_snapshot(program));
  EACH(const Step, each, rule->steps)
    if (each->is_together)
      g_hash_table_add(verdicts.together, GUINT_TO_POINTER(each->number));
  verdicts_turn_to(&verdicts, step);
  return verdicts;
}

// The number that all the renames have; 0 if they have several.
static unsigned sole_rename(const Rule *rule) {
  unsigned number = 0;
  EACH(const Step, step, rule->steps) {
    if (step_is_rename(step) && number && step->number != number)
      return 0;
    number = step_is_rename(step) ? step->number : number;
  }
  return number;
}

static bool finish_stage(Migration *migration, Verdicts *verdicts, Program *after) {
  Program *program = migration->after;
  if (!diagnostics_failed(program_diagnostics(program))) {
    check_paths(program, verdicts->plan);
    program_warn_of_gaps(program, plan_sources(verdicts->plan));
    unseen_report(program, verdicts->sought);
  }
  program_refuse_if_cancelled(program);
  verdicts_turn_to(verdicts, 0);
  decided_settle(verdicts, false);
  carry_doubts(migration, verdicts, after);
  // That the rule file has the old names is no news.
  const char *own_file =
      migration->rule->path
          ? worktree_relate(snapshot_tree(program_snapshot(program)),
                            arena_take(program_arena(program),
                                       g_canonicalize_filename(migration->rule->path, NULL)))
          : NULL;
  EACH(Finding, finding, verdicts->findings)
    if (finding->place.source->path != own_file)
      g_ptr_array_add(migration->findings, finding);
  migration->after = after;
  return !diagnostics_failed(program_diagnostics(program));
}

static Program *run_step(Program *program, const Step *step, Verdicts *verdicts) {
  static Program *(*const runners[STEP_KIND_COUNT])(Program *, const Step *, Verdicts *) = {
      [STEP_REPLACE] = step_replace,
      [STEP_MERGE] = step_merge,
      [STEP_INSERT] = step_insert,
      [STEP_REWRITE] = step_rewrite,
      [STEP_CLONE] = step_clone,
      [STEP_REMOVE] = step_remove,
      [STEP_MOVE] = step_move,
      [STEP_RESPELL] = step_respell,
      [STEP_INLINE] = step_inline,
      [STEP_EXTRACT] = step_extract,
      [STEP_MOVE_DECLARATIONS] = step_move_declarations,
      [STEP_DROP_DEFAULTS] = step_drop_defaults,
      [STEP_NAME_ARGUMENTS] = step_name_arguments,
      [STEP_ADD_ARGUMENT] = step_change_arguments,
      [STEP_REMOVE_ARGUMENT] = step_change_arguments,
      [STEP_REORDER_ARGUMENTS] = step_change_arguments};
  return (step->kind == STEP_INSERT && step->pattern
              ? step_insert_at_matches
              : runners[step->kind])(program, step, verdicts);
}

// A getter and its field often differ only in their first letter, and a late word costs another
// pass.
static void expect(Program *program, const Step *step, const char *name) {
  search_expect(program_search(program), name);
  if (select_may_pick(&step->selector, LANGUAGE_CXX))
    program_expect(program, name);
  g_autofree char *twin = g_strdup(name);
  *twin = g_ascii_isupper(*twin) ? g_ascii_tolower(*twin) : g_ascii_toupper(*twin);
  search_expect(program_search(program), twin);
}

void migrate_expect(Program *program, const Rule *rule) {
  EACH(const Step, step, rule->steps) {
    if (!step->regex && (step_retires(step) || is_word(step->name)))
      expect(program, step, step->name);
    if (!step->regex && step_retires(step)) {
      expect(program, step, step->text);
      sweep_expect_name(program, step->name);
    }
  }
}

// The roots of renamed records and fields will be evaluated, and that need not wait for the search
// of all files.
static void start_evaluating(Program *program, const Rule *rule) {
  enum { FEWEST_FORECAST_STEPS = 20 };
  Plan *draft = plan_new(program_arena(program));
  EACH(const Step, step, rule->steps)
    EACH(const Occurrence, def,
         step->kind == STEP_RENAME && select_may_pick(&step->selector, LANGUAGE_TABLEGEN) &&
                 (!step->selector.scope || step->selector.kind)
             ? program_usage(program, step->name, LANGUAGE_TABLEGEN)->occurrences
             : NULL)
      if (def->role == ROLE_DECLARATION &&
          (def->kind == KIND_DEF || def->kind == KIND_DEFM ||
           (def->kind == KIND_FIELD && step->selector.kind == KIND_FIELD)) &&
          select_matches_file(&step->selector, def->place))
        plan_add(draft, def->place, step->text);
  evaluations_start(program, program_affected_roots(program, plan_sources(draft)), TRACE_ALL);
  if (rule->steps->len >= FEWEST_FORECAST_STEPS)
    forecast_names(program, draft);
}

static Renamed run_renames(Program *program, const Rule *rule, Verdicts *verdicts) {
  start_evaluating(program, rule);
  const Lessons *lessons = verdicts->lessons;
  *verdicts = start_stage(program, rule, sole_rename(rule));
  verdicts->lessons = lessons;
  verdicts->since = program_authorship(program);
  return steps_rename(program, rule->steps, verdicts);
}

// Sets `narrowed` to the program on which the plan is made.
static Renamed plan_renames(Program *program, const Rule *rule, Verdicts *verdicts,
                            Program **narrowed) {
  Diagnostics *diagnostics = program_diagnostics(program);
  DiagnosticsMark earlier = diagnostics_mark(diagnostics);
  for (int is_shared = 0; is_shared <= 1; is_shared++) {
    *narrowed = (is_shared ? bystanders_of_shared_names : bystanders_of_target)(program, rule);
    if (*narrowed == program)
      continue;
    Renamed renamed = run_renames(*narrowed, rule, verdicts);
    if (is_shared ? !bystanders_are_changed(*narrowed, renamed.after, verdicts->plan)
                  : !bystanders_are_touched(*narrowed, verdicts->plan))
      return renamed;
    diagnostics_rewind(diagnostics, earlier);
  }
  return run_renames(*narrowed = program, rule, verdicts);
}

// The renames are planned again if the real generators show names that the rows have not.
static Renamed plan_and_learn(Program *program, const Rule *rule, Verdicts *verdicts,
                              Program **narrowed) {
  Diagnostics *diagnostics = program_diagnostics(program);
  DiagnosticsMark earlier = diagnostics_mark(diagnostics);
  Renamed renamed = plan_renames(program, rule, verdicts, narrowed);
  if (diagnostics_failed(diagnostics) || !verdicts->sweeps)
    return renamed;
  const Lessons *lessons = lessons_learn(*narrowed, renamed.after, verdicts);
  if (lessons->names->len) {
    diagnostics_rewind(diagnostics, earlier);
    verdicts->lessons = lessons;
    renamed = plan_renames(program, rule, verdicts, narrowed);
  }
  lessons_settle(lessons, verdicts);
  return renamed;
}

static Verdicts start_steps(Program *program, const Rule *rule, const GPtrArray *steps) {
  const Step *first = steps->pdata[0];
  Verdicts verdicts = start_stage(program, rule, first->number);
  EACH(const Step, step, steps)
    if (is_word(step->name))
      g_ptr_array_add(verdicts.sought,
                      ARENA_KEEP(verdicts.arena, Sought, step->name, .step = step->number));
  // A match is taken or left as a whole.
  verdicts.since = first->kind == STEP_REPLACE ? program_authorship(program) : NULL;
  return verdicts;
}

// Such steps in a row share a proof.
static void note_kept(Migration *migration, const Step *step, Program *before) {
  Arena *arena = program_arena(before);
  GPtrArray *stages = migration->kept;
  KeptStage *stage = stages->len ? stages->pdata[stages->len - 1] : NULL;
  bool moves = step->kind == STEP_MOVE_DECLARATIONS;
  if (!stage || stage->after != before || stage->moves != moves)
    g_ptr_array_add(stages,
                    stage = ARENA_KEEP(arena, KeptStage, before, .classes = arena_list(arena),
                                       .moves = moves, .step = step->number));
  stage->step = stage->step == step->number ? stage->step : 0;
  stage->after = migration->after;
  if (step->kind == STEP_INLINE || step->kind == STEP_EXTRACT)
    g_ptr_array_add(stage->classes, (char *)step->name);
}

static bool run_in_turn(Migration *migration, const Rule *rule, const GPtrArray *steps) {
  EACH(Step, step, steps) {
    GPtrArray *alone = arena_list(program_arena(migration->before));
    g_ptr_array_add(alone, step);
    Verdicts verdicts = start_steps(migration->before, rule, alone);
    Program *before = migration->after;
    if (!finish_stage(migration, &verdicts, run_step(before, step, &verdicts)))
      return false;
    if (step_keeps_records(step))
      note_kept(migration, step, before);
  }
  return true;
}

static bool run_row(Migration *migration, const Rule *rule, const GPtrArray *steps) {
  Verdicts verdicts = start_steps(migration->before, rule, steps);
  Program *after = steps->len > 1 ? steps_remove(migration->after, steps, &verdicts) : NULL;
  return after ? finish_stage(migration, &verdicts, after) : run_in_turn(migration, rule, steps);
}

// A line's number depends on what has been removed before.
static bool removes_name(const Step *step) {
  return step->kind == STEP_REMOVE && !step->pattern && !step->selector.line;
}

static bool run_other_steps(Migration *migration, const Rule *rule) {
  Arena *arena = program_arena(migration->before);
  GPtrArray *rows = arena_list(arena);
  const Step *last = NULL;
  EACH(Step, step, rule->steps) {
    if (step_is_rename(step))
      continue;
    if (!last || !removes_name(last) || !removes_name(step))
      g_ptr_array_add(rows, arena_list(arena));
    g_ptr_array_add(rows->pdata[rows->len - 1], step);
    last = step;
  }
  EACH(const GPtrArray, row, rows)
    if (!run_row(migration, rule, row))
      return false;
  return true;
}

Migration *migrate(Program *program, const Rule *rule) {
  Arena *arena = program_arena(program);
  rule = rule_copy(arena, rule);
  Diagnostics *diagnostics = program_diagnostics(program);
  guint known = diagnostics->items->len;
  EACH(Step, step, rule->steps) {
    diagnostics->step = step->number;
    if (select_check_path(program, step))
      notation_read(program, step);
  }
  migrate_expect(program, rule);
  program = diagnostics_failed(diagnostics) ? program : upstream_invite(program, rule);
  rule = diagnostics_failed(program_diagnostics(program)) ? rule : bulk_expand(program, rule);
  const Rule *stated = rule;
  rule = diagnostics_failed(diagnostics) ? rule : companions_expand(program, rule);
  if (rule != stated)
    migrate_expect(program, rule);
  if (diagnostics_failed(program_diagnostics(program)))
    return NULL;
  Program *narrowed = NULL;
  Verdicts verdicts = {0};
  Renamed renamed = plan_and_learn(program, rule, &verdicts, &narrowed);
  attribute_errors(rule, &verdicts, known);
  Migration *migration =
      ARENA_KEEP(arena, Migration, rule_with_steps(arena, rule, renamed.steps), program, narrowed,
                 .findings = arena_list(arena), .narrowed = narrowed, .kept = arena_list(arena));
  if (!finish_stage(migration, &verdicts, renamed.after))
    return NULL;
  if (rule == stated)
    companions_offer(narrowed, rule);
  if (narrowed != program)
    migration->after = program_without(migration->after, NULL);
  migration->renamed = migration->after;
  migration->renames = verdicts.plan;
  migration->spelled = verdicts.spelled;
  migration->rebinds = verdicts.rebinds;
  return run_other_steps(migration, rule) ? migration : NULL;
}
