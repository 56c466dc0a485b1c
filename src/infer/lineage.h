// The renames and moves of a line of commits, told in terms of its first.
#ifndef INFER_LINEAGE_H
#define INFER_LINEAGE_H

#include "infer/pairing.h"
#include "program/settings.h"
#include "rule/step.h"

typedef struct {
  GPtrArray *candidates; // Candidate *, whose places are in the old sources of the whole change.
  GPtrArray *moves;      // Step *.
  GPtrArray *unpaired;   // Declaration *: those that the whole change takes away.
} Lineage;

// `whole` compares the first of the commits with the last.
Lineage lineage_of(const Contrast *whole, const WorkTree *tree, const Settings *settings,
                   const GPtrArray *commits, Diagnostics *diagnostics);

#endif
