// The fewest steps that make the renames of a change, and nothing that it contradicts.
#ifndef INFER_CHOOSE_H
#define INFER_CHOOSE_H

#include "infer/lineage.h"
#include "infer/proposals.h"

// A step that the text suggests and its trial rules out.
typedef struct {
  const Proposal *proposal;
  const char *reason;
} Rejection;

typedef struct {
  GPtrArray *steps;
  GPtrArray *rejections;
  const Migration *migration; // Of the steps; NULL if there are none.
} ChosenSteps;

// Takes over the program's diagnostics.
ChosenSteps choose_steps(Program *program, const Contrast *contrast, const Lineage *lineage);

#endif
