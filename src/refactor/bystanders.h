// The roots that a rule cannot concern, and that are not even bound. The proof still covers them.
#ifndef REFACTOR_BYSTANDERS_H
#define REFACTOR_BYSTANDERS_H

#include "program/program.h"
#include "rule/rule.h"

// These two return the same program without the bystanders, or `program` itself if there are none.

// Every target includes Intrinsics.td, but `int_amdgcn_x` means nothing to X86: none of its own
// files has the name, and its evaluation never reads it. That holds only if the plan turns out to
// do no more than respell names in its files.
Program *bystanders_of_shared_names(Program *program, const Rule *rule);
bool bystanders_are_changed(Program *narrowed, Program *after, const Plan *plan);

// A rule whose steps all point into one target means nothing to the others, whose `R4` is their
// own. That holds only if its plan turns out to touch none of their files.
Program *bystanders_of_target(Program *program, const Rule *rule);
bool bystanders_are_touched(Program *narrowed, const Plan *plan);

#endif
