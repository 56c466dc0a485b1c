#include "refactor/structure/askers.h"

#include "refactor/rename/references.h"

enum { MOST_LISTED = 10 };

static bool is_tablegen_code(const Reference *reference) {
  return place_is_tablegen(reference->place) &&
         (reference->role == REFERENCE_USE || reference->role == REFERENCE_DECLARATION);
}

void askers_check(Program *program, const Step *step, const Symbol *symbol, bool goes,
                  Verdicts *verdicts) {
  Diagnostics *diagnostics = program_diagnostics(program);
  References references = references_of(program, group_of_symbol(program, symbol));
  EACH(const Diagnostic, cutoff, references.cutoffs)
    diag_gap(diagnostics, cutoff->place, USES_MAY_BE_MISSED, cutoff->message);
  unsigned count = 0;
  EACH(const Reference, reference, references.items) {
    bool is_prose = reference->role == REFERENCE_COMMENT ||
                    (reference->role == REFERENCE_TEXT && !reference->link);
    if (reference->certainty == CERTAINTY_DOUBTFUL ||
        (reference->certainty != CERTAINTY_SURE && goes)) {
      verdicts_add(verdicts, reference_finding(reference));
    } else if (reference->certainty != CERTAINTY_SURE || is_tablegen_code(reference)) {
      continue;
    } else if (!is_prose) {
      if (count == 0)
        diag_refuse(diagnostics, step->name_place, CLASS_IS_ASKED_FOR, symbol->name);
      if (count++ < MOST_LISTED)
        diag_note(diagnostics, reference->place, NAME_USED_HERE, reference->name);
    } else if (goes && !plan_touches(verdicts->plan, reference->place)) {
      verdicts_add(verdicts, (Finding){FINDING_MENTION, reference->place, reference->name,
                                       .reason = REASON(ABOUT_REMOVED)});
    }
  }
}
