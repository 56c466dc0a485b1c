#include "refactor/rename/reused.h"

#include "refactor/rename/steps.h"
#include "rule/rule.h"

// The same steps once more would edit every use of the reused names, through links too.
static Verdicts rename_again(Program *program, const GPtrArray *steps) {
  Arena *arena = program_arena(program);
  program = program_for_fork(program_reporting_to(program, diagnostics_new(arena)), NULL);
  Verdicts again = verdicts_new(arena, program_diagnostics(program));
  again.allows_collisions = true;
  steps_rename(program, rule_copy(arena, &(Rule){.steps = (GPtrArray *)steps})->steps, &again);
  verdicts_settle(&again);
  return again;
}

void reused_judge(Program *program, const GPtrArray *steps, Verdicts *verdicts) {
  Verdicts again = rename_again(program, steps);
  EACH(const Diagnostic, objection, program_authorship(program) ? again.diagnostics->items : NULL)
    if (objection->severity >= SEVERITY_REFUSAL)
      diag_warn(program_diagnostics(program), objection->place,
                "stale uses of a reused name may be missed: %s", objection->message);
  EACH(const Finding, use, again.findings) {
    if (!use->text || g_str_has_prefix(use->reason, "declaration"))
      continue;
    if (program_authorship(program) &&
        authorship_predates(program_authorship(program), use->place)) {
      verdicts_add(verdicts, *use);
      verdicts->rebinds = true;
    } else if (!program_authorship(program) && use->setting <= IN_STRING) {
      verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, use->place, use->name,
                                       .reason = "the name is reused, so this use may be stale",
                                       .setting = use->setting});
    }
  }
  if (verdicts->rebinds && !authorship_has_merge(program_authorship(program)))
    diag_warn(program_diagnostics(program), NOWHERE,
              "no merge shows which of the fork's uses of a reused name are older than the rule, "
              "so all are taken to be; do not run this twice");
}
