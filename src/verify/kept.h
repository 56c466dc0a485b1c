// The proof of the steps that must leave each record as it is, such as `inline`.
#ifndef VERIFY_KEPT_H
#define VERIFY_KEPT_H

#include "refactor/migrate.h"
#include "td-eval/evaluate.h"

typedef struct {
  const KeptStage *stage;
  const LinkConventions *conventions;
  const GPtrArray *recipes; // Of the root.
  const Evaluation *before, *after;
  const GPtrArray *old, *new; // Their defs, without those of `Class<...>` values.
} KeptQuery;

// Refuses a record that differs. What only a generator could tell apart is a gap: the order of the
// records, their lists of classes, and the file that has them.
void kept_check(Arena *arena, const KeptQuery *query, Diagnostics *diagnostics);

#endif
