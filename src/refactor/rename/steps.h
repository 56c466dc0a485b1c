// The kinds of steps. Each adds its verdicts and returns the program that its edits lead to. After
// a refusal, which the program's diagnostics hold, that result means nothing.
#ifndef REFACTOR_RENAME_STEPS_H
#define REFACTOR_RENAME_STEPS_H

#include "edit/findings.h"
#include "program/program.h"
#include "rule/rule.h"

typedef struct {
  Program *after;
  // The steps as they suit the tree. One for a generated name is now for its source, and one from
  // the command line has a selector that picks its symbol without a line, where there is one.
  GPtrArray *steps;
} Renamed;

// All the `rename` and `rename-string` steps among the `Step *`, at once.
Renamed steps_rename(Program *program, const GPtrArray *steps, Verdicts *verdicts);

// The `Place *` of each literal that has the new text where a `rename-string` step looks.
GPtrArray *step_string_results(Program *program, const Step *step);

// Only adds the verdicts; `steps_rename` calls it. A step that is already applied adds the edits
// that would take it back to `undoing`.
void step_rename_string(Program *program, const Step *step, Plan *undoing, Verdicts *verdicts);

#endif
