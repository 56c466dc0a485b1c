// Plans a rule. Nothing is written.
#ifndef REFACTOR_MIGRATE_H
#define REFACTOR_MIGRATE_H

#include "edit/findings.h"
#include "program/program.h"
#include "rule/rule.h"

// Steps in a row that must leave each record as it is.
typedef struct {
  Program *before, *after;
  GPtrArray *classes; // The names of those that records may gain or lose.
  bool moves;         // Records may change places.
  unsigned step;      // Its number, if it is one.
} KeptStage;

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
  GPtrArray *kept;          // KeptStage *.
} Migration;

// Announces the rule's names, so that one search serves them and those of other rules.
void migrate_expect(Program *program, const Rule *rule);

// Leaves the rule as it is. NULL if it is refused; the program's diagnostics say why.
Migration *migrate(Program *program, const Rule *rule);

#endif
