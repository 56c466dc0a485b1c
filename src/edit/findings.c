#include "edit/findings.h"

const Reason *mention_reason(Setting setting) {
  static const Reason *const reasons[] = {[IN_STRING] = REASON(IN_A_STRING),
                                          [IN_COMMENT] = REASON(IN_A_COMMENT),
                                          [IN_TEXT] = REASON(IN_OTHER_FILE)};
  return reasons[setting];
}

Verdicts verdicts_new(Arena *arena, Diagnostics *diagnostics) {
  return (Verdicts){arena,
                    diagnostics,
                    plan_new(arena),
                    arena_list(arena),
                    .sought = arena_list(arena),
                    .spelled = arena_list(arena),
                    .together = arena_table(arena)};
}

static bool is_in_guest(const Verdicts *verdicts, Place place) {
  return verdicts->guests && g_hash_table_contains(verdicts->guests, place.source->path);
}

void verdicts_add(Verdicts *verdicts, Finding finding) {
  if (!authorship_owns(verdicts->since, finding.place) || is_in_guest(verdicts, finding.place))
    return;
  const Edit *rival = finding.kind == FINDING_EDIT
                          ? plan_add_for(verdicts->plan, finding.place, finding.text,
                                         finding.step ? finding.step : verdicts->step)
                          : NULL;
  if (rival && !diagnostics_failed(verdicts->diagnostics)) {
    diag_refuse(verdicts->diagnostics, finding.place, STEPS_DISAGREE, rival->text, finding.text);
    diag_note(verdicts->diagnostics, NOWHERE, AGREE_OR_DROP);
  }
  verdicts_note(verdicts, finding);
}

void verdicts_caveat(Verdicts *verdicts, Place place, const Reason *reason, unsigned step) {
  verdicts_add(verdicts, (Finding){FINDING_UNRESOLVED, place, place_intern(place), .reason = reason,
                                   .step = step, .is_caveat = true});
}

void verdicts_note(Verdicts *verdicts, Finding finding) {
  finding.step = finding.step ? finding.step : verdicts->step;
  g_ptr_array_add(verdicts->findings, arena_copy(verdicts->arena, &finding, sizeof finding));
}

static int compare_findings(const void *a, const void *b) {
  static const int weakness[] = {
      [FINDING_EDIT] = 0, [FINDING_UNRESOLVED] = 1, [FINDING_MENTION] = 2, [FINDING_NAMESAKE] = 3};
  const Finding *first = *(const Finding *const *)a;
  const Finding *second = *(const Finding *const *)b;
  int order = place_compare(first->place, second->place);
  order = order ? order : first->is_caveat - second->is_caveat;
  order = order ? order : (second->kind == FINDING_EDIT) - (first->kind == FINDING_EDIT);
  order = order ? order : (second->link != NULL) - (first->link != NULL);
  order = order ? order : weakness[first->kind] - weakness[second->kind];
  return order ? order : (second->proposal != NULL) - (first->proposal != NULL);
}

static bool repeats(const Finding *last, const Finding *next) {
  return place_compare(last->place, next->place) == 0 && last->name == next->name &&
         last->is_caveat == next->is_caveat && (!next->is_caveat || last->step == next->step);
}

void verdicts_settle(Verdicts *verdicts) {
  GPtrArray *findings = verdicts->findings;
  g_ptr_array_sort(findings, compare_findings);
  int kept = 0;
  const Finding *last = NULL;
  EACH(Finding, finding, findings)
    if ((finding->text || finding->is_caveat || !plan_touches(verdicts->plan, finding->place)) &&
        !(last && repeats(last, finding)))
      last = findings->pdata[kept++] = finding;
  g_ptr_array_set_size(findings, kept);
}

unsigned findings_count(const GPtrArray *findings, FindingKind kind) {
  unsigned count = 0;
  EACH(const Finding, finding, findings)
    count += finding->kind == kind;
  return count;
}

bool findings_stop(const GPtrArray *findings, Diagnostics *diagnostics) {
  unsigned unresolved = findings_count(findings, FINDING_UNRESOLVED);
  bool has_gap = false;
  EACH(Diagnostic, diagnostic, diagnostics->items) {
    has_gap |= diagnostic->is_gap;
    diagnostic->severity = diagnostic->is_gap ? SEVERITY_REFUSAL : diagnostic->severity;
  }
  if (has_gap)
    diag_refuse(diagnostics, NOWHERE, STOPPED_BY_GAP, unresolved);
  else if (unresolved)
    diag_refuse(diagnostics, NOWHERE, STOPPED, unresolved);
  return diagnostics->is_stopped = has_gap || unresolved;
}
