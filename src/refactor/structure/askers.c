#include "refactor/structure/askers.h"

#include "refactor/rename/references.h"
#include "refactor/select/extent.h"

enum { MOST_LISTED = 10 };

static bool is_tablegen_code(const Reference *reference) {
  return place_is_tablegen(reference->place) &&
         (reference->role == REFERENCE_USE || reference->role == REFERENCE_DECLARATION);
}

static bool is_prose(const Reference *reference) {
  return reference->role == REFERENCE_COMMENT ||
         (reference->role == REFERENCE_TEXT && !reference->link);
}

void askers_check(Program *program, const Step *step, const Symbol *symbol, bool goes,
                  Verdicts *verdicts) {
  Diagnostics *diagnostics = program_diagnostics(program);
  References references = references_of(program, group_of_symbol(program, symbol));
  EACH(const Diagnostic, cutoff, references.cutoffs)
    diag_gap(diagnostics, cutoff->place, USES_MAY_BE_MISSED, cutoff->message);
  // No generator sees a multiclass or a local variable.
  const Occurrence *own = symbol_declaration(symbol);
  const TdNode *statement =
      extent_statement(td_project_file(program_td(program), own->place.source), own->place);
  bool is_seen = own->kind == KIND_CLASS ||
                 (own->kind == KIND_DEFVAR && td_parent(statement)->kind == TD_FILE);
  GPtrArray *askers = arena_list(program_arena(program));
  EACH(Reference, reference, references.items) {
    if (!is_seen && !is_tablegen_code(reference) && reference->role != REFERENCE_COMMENT)
      continue;
    bool is_sure = reference->certainty == CERTAINTY_SURE;
    if (reference->certainty == CERTAINTY_DOUBTFUL || (!is_sure && goes))
      verdicts_add(verdicts, reference_finding(reference));
    else if (is_sure && !is_prose(reference) && !is_tablegen_code(reference))
      g_ptr_array_add(askers, reference);
    else if (goes && is_prose(reference) && !plan_touches(verdicts->plan, reference->place))
      verdicts_add(verdicts, (Finding){FINDING_MENTION, reference->place, reference->name,
                                       .reason = REASON(ABOUT_REMOVED)});
  }
  if (askers->len || link_table_looks_up(program_link_table(program), own->kind, symbol->name))
    diag_refuse(diagnostics, step->name_place, CLASS_IS_ASKED_FOR, symbol->name);
  for (guint i = 0; i < MIN(askers->len, MOST_LISTED); i++) {
    const Reference *asker = askers->pdata[i];
    diag_note(diagnostics, asker->place, NAME_USED_HERE, asker->name);
  }
}
