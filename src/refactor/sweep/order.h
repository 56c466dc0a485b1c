// tblgen numbers records in the order of their names, and C++ relies on that:
//   Opc >= Kite::LD_BYTE && Opc <= Kite::LD_WORD       a rename may move a record out, or in
//   Kite::R0 + N                                       R0, R1, ... must stay in a row
#ifndef REFACTOR_SWEEP_ORDER_H
#define REFACTOR_SWEEP_ORDER_H

#include "links/derive.h"

typedef struct {
  const char *old, *new; // The record's names. Interned, like the next.
  const char *spelling;  // In C++, before the plan.
  const char *scope;     // NULL if it is not known.
  const char *const *keys;
  GPtrArray *set;      // The names in it, if the row asks for overlaps.
  guint before, after; // Its ranks.
  Place origin;        // The edit that renames it; nowhere if none does.
  unsigned step;
} Member;

// Records that are numbered together, and whose order a plan changes.
typedef struct {
  const LinkRow *row;        // NULL for those of one class that no row is about.
  GPtrArray *before, *after; // Member *, by rank.
  GHashTable *by_spelling;   // Keyed by text.
  const char *origin;        // A file whose reach is the family's.
} Family;

// Appends each `Family *` of the root that is not among `families` yet. `changes` are `NewName *`.
void order_add_root(Program *program, const Evaluation *evaluation, const GPtrArray *changes,
                    const Plan *plan, GPtrArray *families);

// Whether `member` would change places with `other` if it alone were renamed.
bool order_swaps_alone(const Family *family, const Member *member, const Member *other);

// Each renumbering that matters, and each piece of C++ whose meaning changes, is unresolved.
void order_judge(Program *program, const GPtrArray *families, Verdicts *verdicts);

#endif
