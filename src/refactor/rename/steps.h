// The kinds of steps. Each adds its verdicts and returns the program that its edits lead to. After
// a refusal, which the program's diagnostics hold, that result means nothing.
#ifndef REFACTOR_RENAME_STEPS_H
#define REFACTOR_RENAME_STEPS_H

#include "edit/findings.h"
#include "program/program.h"
#include "rule/rule.h"

// All the `rename` and `rename-string` steps of a rule, at once. Each `Step *` is left with a
// selector that picks the same symbol without a line, where there is one.
Program *steps_rename(Program *program, const GPtrArray *steps, Verdicts *verdicts);

// The `Place *` of each literal that has the new text where a `rename-string` step looks.
GPtrArray *step_string_results(Program *program, const Step *step);

// Only adds the verdicts; `steps_rename` calls it. A step that is already applied adds the edits
// that would take it back to `undoing`.
void step_rename_string(Program *program, const Step *step, Plan *undoing, Verdicts *verdicts);

// The places that a rename of the step's name would edit or report.
void step_find_references(Program *program, Step *step, Verdicts *verdicts);

// The same for the symbol of each `Occurrence *`, all at once.
void step_find_uses(Program *program, const Step *step, const GPtrArray *declarations,
                    Verdicts *verdicts);

#endif
