// From candidates, which are places, to steps, which pick symbols without lines where they can.
#ifndef INFER_PROPOSALS_H
#define INFER_PROPOSALS_H

#include "infer/candidate.h"
#include "infer/trial.h"

typedef struct {
  Step *step;
  Place place; // Of one of its candidates.
} Proposal;

// A `Proposal *` for each symbol that the `Candidate *` declare.
GPtrArray *proposals_for_declarations(Program *program, const GPtrArray *candidates);

// The fewest that edit the words of these, and no word that the change leaves.
GPtrArray *proposals_for_strings(const TrialSetup *setup, const GPtrArray *candidates);

// Without the lone strings that are mere values. In a dialect, one that IR spells is a name.
GPtrArray *proposals_worth_trying(Program *program, const GPtrArray *candidates);

#endif
