// The places where a change writes one name in place of another, as a rename does at each use.
//   -  return ST.hasFastString();
//   +  return ST.hasERMSB();
#ifndef CHECK_SWAPS_H
#define CHECK_SWAPS_H

#include "check/delta.h"
#include "program/program.h"

typedef struct {
  const char *old, *new; // Interned.
  Place before, after;
} Swap;

// The first `Swap *` of each pair of names in each file: in the code of C++, and in the strings of
// TableGen where it is no word of prose. In C++, the new name must be new to the changed files, and
// none of them may declare it. Nothing else is read.
GPtrArray *swaps_find(Arena *arena, const Delta *delta);

// Those in TableGen, and those whose new name no code of `base` has.
GPtrArray *swaps_unknown_to(Program *base, const GPtrArray *swaps);

// The words of a name, in lower case.
GPtrArray *swaps_words_of(Arena *arena, const char *name);

#endif
