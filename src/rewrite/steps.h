// The steps that change structure. They work as those of refactor/steps.h do.
#ifndef REWRITE_STEPS_H
#define REWRITE_STEPS_H

#include "refactor/steps.h"

Program *step_rewrite(Program *program, const Step *step, Verdicts *verdicts);
Program *step_clone(Program *program, const Step *step, Verdicts *verdicts);
Program *step_remove(Program *program, const Step *step, Verdicts *verdicts);
Program *step_merge(Program *program, const Step *step, Verdicts *verdicts);
Program *step_move(Program *program, const Step *step, Verdicts *verdicts);

// Adds, removes or reorders template arguments.
Program *step_change_arguments(Program *program, const Step *step, Verdicts *verdicts);

// An `insert` beside each match of a pattern.
Program *step_insert_at_matches(Program *program, const Step *step, Verdicts *verdicts);

#endif
