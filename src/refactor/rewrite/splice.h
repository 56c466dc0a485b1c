// Turns one row of atoms into another with the fewest edits, so that the line breaks and comments
// between the atoms that stay are kept. No comment is lost.
#ifndef REFACTOR_REWRITE_SPLICE_H
#define REFACTOR_REWRITE_SPLICE_H

#include "refactor/rewrite/atoms.h"

// `old` are all the atoms of one range. It must not be empty.
void splice_match(const Draft *draft, const GPtrArray *old, const GPtrArray *new);

// The text of the atoms, laid out as if they started where `at` does.
const char *splice_text(const Draft *draft, Place at, const GPtrArray *atoms);

#endif
