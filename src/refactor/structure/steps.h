// The steps that leave every record as it is. They work as those of refactor/rewrite/steps.h do.
// None needs to be right in every case: the proof refuses a result whose records differ.
#ifndef REFACTOR_STRUCTURE_STEPS_H
#define REFACTOR_STRUCTURE_STEPS_H

#include "refactor/rename/steps.h"

Program *step_inline(Program *program, const Step *step, Verdicts *verdicts);
Program *step_extract(Program *program, const Step *step, Verdicts *verdicts);
Program *step_name_arguments(Program *program, const Step *step, Verdicts *verdicts);
Program *step_drop_defaults(Program *program, const Step *step, Verdicts *verdicts);
Program *step_move_declarations(Program *program, const Step *step, Verdicts *verdicts);

#endif
