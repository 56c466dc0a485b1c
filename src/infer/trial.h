// Plans some steps on the tree before a change, and holds each edit against what the change did.
#ifndef INFER_TRIAL_H
#define INFER_TRIAL_H

#include "infer/contrast.h"
#include "refactor/migrate.h"

typedef struct {
  unsigned confirmed;
  unsigned diverted; // The change puts another name there.
  unsigned kept;     // The change leaves the place as it is, perhaps by mistake.
  unsigned bound;    // Of those, the ones in TableGen code, where no mistake would build.
} Tally;

bool tally_is_diverted(Tally tally);

typedef struct {
  const Plan *plan; // Of the renames; NULL if the steps are refused.
  const GPtrArray *findings;
  const Migration *migration; // Only from a whole trial.
  const Diagnostic *refusal;
  Tally total;
  GPtrArray *disputed; // The old names whose own tallies speak against them.
} Trial;

typedef struct {
  Program *program;
  const Contrast *contrast;
  const Plan *granted; // Its edits are not counted again.
  GHashTable *reused;  // New names. An alignment may take one's new place for another's old one.
} TrialSetup;

// Only the literals that a `rename-string` step itself picks.
Trial trial_of_string(const TrialSetup *setup, const Step *step);

// Renames only, and they may collide with names that further steps will free.
Trial trial_of_renames(const TrialSetup *setup, const GPtrArray *steps);

// All that `apply` does, with the proof. Only a refusal counts.
Trial trial_of_rule(const TrialSetup *setup, const GPtrArray *steps);

#endif
