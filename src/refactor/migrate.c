#include "refactor/migrate.h"

#include "refactor/select.h"
#include "refactor/steps.h"

static void check_paths(Program *program, const Plan *plan) {
  EACH(const Source, source, plan_sources(plan)) {
    const char *objection = worktree_objection(snapshot_tree(program->snapshot), source->path);
    if (!objection && snapshot_has(program->snapshot, source->path))
      continue;
    const Edit *first = plan_edits(plan, source)->pdata[0];
    diag_refuse(program->diagnostics, first->place, "this needs an edit, but its path %s",
                objection ? objection : "is excluded");
    diag_note(program->diagnostics, NOWHERE, "run the migration in the tree that owns the file");
  }
}

static bool finish_stage(Migration *migration, Verdicts *verdicts, Program *after) {
  Program *program = migration->after;
  if (!diagnostics_failed(program->diagnostics)) {
    check_paths(program, verdicts->plan);
    program_warn_of_gaps(program, plan_sources(verdicts->plan));
  }
  verdicts_settle(verdicts);
  // That the rule file has the old names is no news.
  const char *own_file =
      migration->rule->path
          ? worktree_relate(
                snapshot_tree(program->snapshot),
                arena_take(program->arena, g_canonicalize_filename(migration->rule->path, NULL)))
          : NULL;
  EACH(Finding, finding, verdicts->findings)
    if (finding->place.source->path != own_file)
      g_ptr_array_add(migration->findings, finding);
  migration->after = after;
  return !diagnostics_failed(program->diagnostics);
}

Migration *migrate(Program *program, const Rule *rule) {
  Arena *arena = program->arena;
  GPtrArray *renames = arena_list(arena);
  GPtrArray *others = arena_list(arena);
  EACH(Step, step, rule->steps) {
    select_check_path(program, step);
    program_expect(program, step->name);
    if (step->kind != STEP_INSERT)
      program_expect(program, step->text);
    g_ptr_array_add(step->kind <= STEP_RENAME_STRING ? renames : others, step);
  }
  if (diagnostics_failed(program->diagnostics))
    return NULL;

  Migration *migration = ARENA_NEW(arena, Migration);
  *migration = (Migration){rule, program, program, .findings = arena_list(arena)};
  Verdicts verdicts = verdicts_new(arena, program->diagnostics);
  if (!finish_stage(migration, &verdicts, steps_rename(program, renames, &verdicts)))
    return NULL;
  migration->renamed = migration->after;
  migration->renames = verdicts.plan;
  EACH(const Step, step, others) {
    verdicts = verdicts_new(arena, program->diagnostics);
    Program *after = (step->kind == STEP_REPLACE ? step_replace : step_insert)(migration->after,
                                                                               step, &verdicts);
    if (!finish_stage(migration, &verdicts, after))
      return NULL;
  }
  return migration;
}

GPtrArray *find_references(Program *program, Step *step) {
  Verdicts verdicts = verdicts_new(program->arena, program->diagnostics);
  if (select_check_path(program, step))
    step_find_references(program, step, &verdicts);
  if (diagnostics_failed(program->diagnostics))
    return NULL;
  program_warn_of_gaps(program, plan_sources(verdicts.plan));
  verdicts_settle(&verdicts);
  return verdicts.findings;
}
