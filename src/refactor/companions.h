// What is named after a record by convention, and need not follow it:
//   def FeatureVis : SubtargetFeature<"vis", "HasVis">;  def HasVis : Predicate<"S->hasVis()">;
#ifndef REFACTOR_COMPANIONS_H
#define REFACTOR_COMPANIONS_H

#include "program/program.h"
#include "rule/rule.h"

// The rule with a plain step for each companion of a step that asks for them. A rule without such
// a step is returned as it is.
const Rule *companions_expand(Program *program, const Rule *rule);

// Tells of the companions that a rename from the command line leaves behind.
void companions_offer(Program *program, const Rule *rule);

#endif
