// All that follows from the renamings and the changed strings of one rule, in any language.
#ifndef REFACTOR_FOLLOW_FOLLOW_H
#define REFACTOR_FOLLOW_FOLLOW_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

typedef struct {
  GPtrArray *renamings; // Complete. Those that links call for are appended.
  const Step *step;     // Any of the rule's.
  const Plan *undoing;  // Takes back the steps that are already applied. May be NULL.
  Deriver *deriver;     // Has the verdicts.
} Consequences;

void links_follow(Program *program, Consequences consequences);

#endif
