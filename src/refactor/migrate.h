// Plans a rule. Nothing is written.
#ifndef REFACTOR_MIGRATE_H
#define REFACTOR_MIGRATE_H

#include "edit/findings.h"
#include "program/program.h"
#include "rule/rule.h"

typedef struct {
  const Rule *rule; // With a plain step for each symbol that a bulk rename takes.
  Program *before, *after;
  Program *renamed;    // After the renames, which come first.
  const Plan *renames; // From `before` to that.
  GPtrArray *findings; // The places of a later step are those after the steps before it.
  bool rebinds;        // The renames mend uses that had come to name the wrong symbol.
} Migration;

// Announces the rule's names, so that one search serves them and those of other rules.
void migrate_expect(Program *program, const Rule *rule);

// NULL if the rule is refused; the program's diagnostics say why.
Migration *migrate(Program *program, const Rule *rule);

// The findings of a rename of the step's name, where each edit is a reference. NULL if refused.
GPtrArray *find_references(Program *program, Step *step);

#endif
