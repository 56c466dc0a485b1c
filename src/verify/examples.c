#include "verify/examples.h"

#include "base/scratch.h"
#include "repo/change.h"
#include "verify/proof.h"

#include <string.h>

static const char *judge_refusal(Arena *arena, const Example *example, const Diagnostics *said) {
  EACH(const Diagnostic, diagnostic, example->refusal ? said->items : NULL)
    if (diagnostic->severity >= SEVERITY_REFUSAL && strstr(diagnostic->message, example->refusal))
      return NULL;
  if (example->refusal)
    return arena_printf(arena, "the rule is not refused with '%s'", example->refusal);
  return diagnostics_failed(said) && !example->must_stay ? "the rule is refused" : NULL;
}

static void run_in(Arena *arena, const WorkTree *tree, const Rule *rule, const Example *example,
                   const Settings *settings, ExampleResult *result) {
  Workspace *workspace = workspace_open(arena, tree, settings, WORKSPACE_BUDGET);
  Request *request = request_within(arena);
  result->said = request_diagnostics(request);
  Snapshot *disk = workspace_snapshot(workspace, request);
  Program *program = program_open(workspace, request, disk);
  const Migration *migration = program ? migrate(program, rule) : NULL;
  if (migration)
    prove(migration);
  result->fault = judge_refusal(arena, example, result->said);
  if (!migration || diagnostics_failed(result->said) || example->refusal)
    return;
  GPtrArray *all = arena_list(arena);
  g_ptr_array_extend(all, (GPtrArray *)snapshot_files(disk), NULL, NULL);
  Snapshot *wanted = snapshot_revise(snapshot_revise(disk, arena_list(arena), all), example->after,
                                     arena_list(arena));
  const GString *diff =
      change_patch(arena, &(Change){wanted, program_snapshot(migration->after)}, result->said);
  if (diff->len)
    *result = (ExampleResult){"the result differs; '-' is wanted, and '+' is made", diff->str,
                              result->said};
}

ExampleResult example_run(Arena *arena, const Rule *rule, const Example *example,
                          const Settings *settings, Diagnostics *diagnostics) {
  ExampleResult result = {.said = diagnostics_new(arena)};
  WorkTree *tree =
      ARENA_KEEP(arena, WorkTree, .top = scratch_make(arena, diagnostics), .prefix = "");
  if (!tree->top)
    return result;
  EACH(const Source, source, example->before) {
    const char *fault =
        scratch_write(arena, worktree_locate(tree, source->path), source->text, source->length);
    if (fault)
      diag_invalid(diagnostics, example->place, CANNOT_SET_UP_EXAMPLE, fault);
  }
  if (!diagnostics_failed(diagnostics))
    run_in(arena, tree, rule, example, settings, &result);
  scratch_remove(tree->top);
  return result;
}
