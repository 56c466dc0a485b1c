#include "refactor/follow/decided.h"

#include "rule/decision.h"

void decided_settle(Verdicts *verdicts, bool may_edit) {
  verdicts_settle(verdicts);
  EACH(Finding, finding, verdicts->findings) {
    const Decision *decision = finding->kind == FINDING_UNRESOLVED
                                   ? decision_for(verdicts->decisions, finding->place)
                                   : NULL;
    if (!decision || (decision->text && !may_edit))
      continue;
    finding->kind = FINDING_NAMESAKE;
    finding->reason = REASON(DECIDED);
    finding->is_caveat = false;
    if (decision->text)
      verdicts_add(verdicts,
                   (Finding){FINDING_EDIT, finding->place, decision->name, decision->text,
                             REASON(DECIDED), .setting = finding->setting, .step = finding->step});
  }
  verdicts_settle(verdicts);
}
