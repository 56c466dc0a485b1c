// Plans a rule. Nothing is written.
#ifndef REFACTOR_MIGRATE_H
#define REFACTOR_MIGRATE_H

#include "edit/findings.h"
#include "program/program.h"
#include "rule/rule.h"

typedef struct {
  const Rule *rule; // As it suits the tree, with a plain step for each symbol of a bulk rename.
  Program *before, *after;
  Program *renamed;         // After the renames, which come first.
  const Plan *renames;      // From `before` to that.
  const GPtrArray *spelled; // The `Spelled *` that those change.
  GPtrArray *findings;      // The places of a later step are those after the steps before it.
  GPtrArray *doubts;        // The unresolved ones that a later step may still do away with.
  bool rebinds;             // The renames mend uses that had come to name the wrong symbol.
  Program *narrowed;        // `before` without the bystanders. May be NULL.
} Migration;

// Announces the rule's names, so that one search serves them and those of other rules.
void migrate_expect(Program *program, const Rule *rule);

// Leaves the rule as it is. NULL if it is refused; the program's diagnostics say why.
Migration *migrate(Program *program, const Rule *rule);

#endif
