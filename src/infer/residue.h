// How much of a change a migration makes, and what is left over.
#ifndef INFER_RESIDUE_H
#define INFER_RESIDUE_H

#include "refactor/migrate.h"
#include "repo/revision.h"

typedef enum {
  LEFTOVER_WORK,    // The change does more than the rule.
  LEFTOVER_WORDING, // The two differ in comments and layout only.
  LEFTOVER_EXCESS,  // The rule edits what the change leaves.
} LeftoverKind;

typedef struct {
  LeftoverKind kind;
  Place place;             // A line of the file after the change, or before it if the file is gone.
  unsigned removed, added; // Lines, from the rule's result to the change's.
} Leftover;

typedef struct {
  unsigned hunks, explained;
  GPtrArray *leftovers;
} Residue;

// `pairs` has each `FilePair *` of the change. `migration` may be NULL.
Residue residue_of(Arena *arena, const GPtrArray *pairs, const Migration *migration);

#endif
