#include "edit/findings.h"

const Reason *mention_reason(Setting setting) {
  static const Reason *const reasons[] = {[IN_STRING] = REASON(IN_A_STRING),
                                          [IN_COMMENT] = REASON(IN_A_COMMENT),
                                          [IN_TEXT] = REASON(IN_OTHER_FILE)};
  return reasons[setting];
}

Verdicts verdicts_new(Arena *arena, Diagnostics *diagnostics) {
  return (Verdicts){arena, diagnostics, plan_new(arena), arena_list(arena)};
}

void verdicts_add(Verdicts *verdicts, Finding finding) {
  if (!authorship_owns(verdicts->since, finding.place))
    return;
  const Edit *rival =
      finding.kind == FINDING_EDIT ? plan_add(verdicts->plan, finding.place, finding.text) : NULL;
  if (rival && !diagnostics_failed(verdicts->diagnostics)) {
    diag_refuse(verdicts->diagnostics, finding.place, STEPS_DISAGREE, rival->text, finding.text);
    diag_note(verdicts->diagnostics, NOWHERE, AGREE_OR_DROP);
  }
  verdicts_note(verdicts, finding);
}

void verdicts_note(Verdicts *verdicts, Finding finding) {
  g_ptr_array_add(verdicts->findings, arena_copy(verdicts->arena, &finding, sizeof finding));
}

static int compare_findings(const void *a, const void *b) {
  static const int weakness[] = {
      [FINDING_EDIT] = 0, [FINDING_UNRESOLVED] = 1, [FINDING_MENTION] = 2, [FINDING_NAMESAKE] = 3};
  const Finding *first = *(const Finding *const *)a;
  const Finding *second = *(const Finding *const *)b;
  int order = place_compare(first->place, second->place);
  order = order ? order : (second->kind == FINDING_EDIT) - (first->kind == FINDING_EDIT);
  order = order ? order : (second->link != NULL) - (first->link != NULL);
  order = order ? order : weakness[first->kind] - weakness[second->kind];
  return order ? order : (second->proposal != NULL) - (first->proposal != NULL);
}

void verdicts_settle(Verdicts *verdicts) {
  GPtrArray *findings = verdicts->findings;
  g_ptr_array_sort(findings, compare_findings);
  int kept = 0;
  const Finding *last = NULL;
  EACH(Finding, finding, findings)
    if ((finding->text || !plan_touches(verdicts->plan, finding->place)) &&
        (!last || place_compare(last->place, finding->place) != 0 || last->name != finding->name))
      last = findings->pdata[kept++] = finding;
  g_ptr_array_set_size(findings, kept);
}

unsigned findings_count(const GPtrArray *findings, FindingKind kind) {
  unsigned count = 0;
  EACH(const Finding, finding, findings)
    count += finding->kind == kind;
  return count;
}
