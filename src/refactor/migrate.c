#include "refactor/migrate.h"

#include "base/words.h"
#include "refactor/bulk.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/select.h"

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

static bool finish_stage(Migration *migration, Verdicts *verdicts, Program *after) {
  Program *program = migration->after;
  if (!diagnostics_failed(program_diagnostics(program))) {
    check_paths(program, verdicts->plan);
    program_warn_of_gaps(program, plan_sources(verdicts->plan));
  }
  program_refuse_if_cancelled(program);
  verdicts_settle(verdicts);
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
      [STEP_ADD_ARGUMENT] = step_change_arguments,
      [STEP_REMOVE_ARGUMENT] = step_change_arguments,
      [STEP_REORDER_ARGUMENTS] = step_change_arguments};
  return (step->kind == STEP_INSERT && step->pattern
              ? step_insert_at_matches
              : runners[step->kind])(program, step, verdicts);
}

// A getter and its field often differ only in their first letter, and a late word costs another
// pass.
static void expect(Program *program, const char *name) {
  program_expect(program, name);
  g_autofree char *twin = g_strdup(name);
  *twin = g_ascii_isupper(*twin) ? g_ascii_tolower(*twin) : g_ascii_toupper(*twin);
  search_expect(program_search(program), twin);
}

void migrate_expect(Program *program, const Rule *rule) {
  EACH(const Step, step, rule->steps) {
    if (!step->regex && (step_retires(step) || is_word(step->name)))
      expect(program, step->name);
    if (!step->regex && step_retires(step))
      expect(program, step->text);
  }
}

Migration *migrate(Program *program, const Rule *rule) {
  Arena *arena = program_arena(program);
  rule = rule_copy(arena, rule);
  EACH(Step, step, rule->steps)
    select_check_path(program, step);
  migrate_expect(program, rule);
  rule = diagnostics_failed(program_diagnostics(program)) ? rule : bulk_expand(program, rule);
  if (diagnostics_failed(program_diagnostics(program)))
    return NULL;
  Verdicts verdicts = verdicts_new(arena, program_diagnostics(program));
  verdicts.since = program_authorship(program);
  Renamed renamed = steps_rename(program, rule->steps, &verdicts);
  Migration *migration = ARENA_KEEP(arena, Migration, rule_with_steps(arena, rule, renamed.steps),
                                    program, program, .findings = arena_list(arena));
  if (!finish_stage(migration, &verdicts, renamed.after))
    return NULL;
  migration->renamed = migration->after;
  migration->renames = verdicts.plan;
  migration->rebinds = verdicts.rebinds;
  EACH(const Step, step, rule->steps) {
    if (step_is_rename(step))
      continue;
    verdicts = verdicts_new(arena, program_diagnostics(program));
    // A match is taken or left as a whole.
    verdicts.since = step->kind == STEP_REPLACE ? program_authorship(program) : NULL;
    if (!finish_stage(migration, &verdicts, run_step(migration->after, step, &verdicts)))
      return NULL;
  }
  return migration;
}
