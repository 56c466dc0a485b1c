// Code as a row of atoms: tokens, and parts that are only ever moved whole.
#ifndef REFACTOR_REWRITE_ATOMS_H
#define REFACTOR_REWRITE_ATOMS_H

#include "refactor/rewrite/draft.h"
#include "td-pattern/match.h"

typedef struct {
  const char *text; // With the draft's edits.
  Place place;      // Where it stands, or where it is taken from. Nowhere for a template's token.
  const char *gap;  // The white space that it asks for before it.
} Atom;

Atom *atom_new(Arena *arena, const char *gap, const char *text);

// The row with the comments that belong to it. It must not be empty.
Atom *atom_of_row(const Draft *draft, const TdFile *file, TdRow row, const char *gap);

// The `Atom *` of each token of `range` but the comments, with each of `parts` for its tokens.
GPtrArray *atoms_over(const Draft *draft, Place range, const GPtrArray *parts);

// Those of a match, where each metavariable is one part.
GPtrArray *atoms_of_match(const Draft *draft, const TdMatch *match);

// Those of the template, filled in from the match.
GPtrArray *atoms_of_template(const Draft *draft, const TdPattern *template, const TdMatch *match);

// Takes out an element of a list, with the comma, the colon or the brackets that only it needed.
// `element` is a node in its position.
void atoms_drop(GPtrArray *atoms, guint index, const TdNode *element);

// For each new atom, the index of the old one that it is; or -1. The indices rise.
int *atoms_pair(Arena *arena, const Plan *plan, const GPtrArray *old, const GPtrArray *new);

#endif
