#include "verify/orders.h"

#include "refactor/migrate.h"

GPtrArray *orders_plan(Program *base, const GPtrArray *rules) {
  Arena *arena = program_arena(base);
  GPtrArray *findings = arena_list(arena);
  Diagnostics *said = diagnostics_new(arena);
  Program *program = program_reporting_to(base, said);
  EACH(const Rule, rule, rules) {
    const Migration *migration = migrate(program, rule);
    if (!migration)
      break;
    g_ptr_array_extend(findings, migration->findings, NULL, NULL);
    program = migration->after;
  }
  if (diagnostics_failed(said))
    diag_invalid(program_diagnostics(base), NOWHERE, ORDER_NOT_CHECKED);
  EACH(const Diagnostic, fault, said->items)
    if (fault->severity >= SEVERITY_REFUSAL)
      diag_note(program_diagnostics(base), fault->place, CAUSE, fault->message);
  return findings;
}

void orders_judge(const GPtrArray *findings, Diagnostics *diagnostics) {
  EACH(const Finding, finding, findings)
    if (finding->is_caveat &&
        (finding->reason->id == REASON_RANGE_CHANGES || finding->reason->id == REASON_RENUMBERS))
      diag_refuse(diagnostics, finding->place, ORDER_CHANGES, finding->reason->text);
}
