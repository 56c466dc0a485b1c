// The places of a tree that a pattern step is about.
#ifndef REFACTOR_REWRITE_HITS_H
#define REFACTOR_REWRITE_HITS_H

#include "edit/findings.h"
#include "refactor/select/where.h"
#include "rule/step.h"

typedef struct {
  TdSite site; // Its first node.
  const TdMatch *match;
  Place place;
} Hit;

// Each `Hit *` that the step's conditions choose, by path and then from the outside in and from
// left to right. They may overlap. Places that cannot be judged go to `verdicts`.
GPtrArray *hits_find(Program *program, const Step *step, Verdicts *verdicts);

// The same for a step that edits: it is refused if a name of its pattern means unrelated symbols.
// Of two hits that overlap the first counts, but with `nests` also one within its metavariable.
GPtrArray *hits_to_edit(Program *program, const Step *step, bool nests, Verdicts *verdicts);

// Refuses a step that has found nothing to do.
void hits_refuse_none(Program *program, const Step *step);

#endif
