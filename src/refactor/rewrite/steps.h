// The steps that change structure. They work as those of refactor/rename/steps.h do.
#ifndef REFACTOR_REWRITE_STEPS_H
#define REFACTOR_REWRITE_STEPS_H

#include "refactor/rename/steps.h"

Program *step_replace(Program *program, const Step *step, Verdicts *verdicts);
Program *step_insert(Program *program, const Step *step, Verdicts *verdicts);

// Whether a `replace` step would choose some use of its new name.
bool step_replace_has_result(Program *program, const Step *step);

Program *step_rewrite(Program *program, const Step *step, Verdicts *verdicts);
Program *step_clone(Program *program, const Step *step, Verdicts *verdicts);
Program *step_remove(Program *program, const Step *step, Verdicts *verdicts);

// The uses in TableGen of a name that is gone are unresolved.
void remove_report_dangling(Program *program, const char *name, Verdicts *verdicts);

// Several `remove` steps for names, for the cost of one. NULL, with nothing said or done, if any
// has more to report than prose: they must then run in turn.
Program *steps_remove(Program *program, const GPtrArray *steps, Verdicts *verdicts);

Program *step_merge(Program *program, const Step *step, Verdicts *verdicts);
Program *step_move(Program *program, const Step *step, Verdicts *verdicts);
Program *step_respell(Program *program, const Step *step, Verdicts *verdicts);

// Adds, removes or reorders template arguments.
Program *step_change_arguments(Program *program, const Step *step, Verdicts *verdicts);

// The class or multiclass that such a step is about; NULL, with a refusal, unless there is one.
const Symbol *arguments_owner(Program *program, const Step *step);

// An `insert` beside each match of a pattern.
Program *step_insert_at_matches(Program *program, const Step *step, Verdicts *verdicts);

#endif
