// Which llvm-tblgen to run. Each accepts only trees near its own release.
#ifndef TBLGEN_TBLGEN_H
#define TBLGEN_TBLGEN_H

#include "program/settings.h"

typedef struct {
  const char *path;
  const char *identity;     // Changes when the program does.
  unsigned version, wanted; // Its own and the tree's; 0 if unknown.
} Tblgen;

// NULL, with an error, if there is none.
const Tblgen *tblgen_find(Arena *arena, Snapshot *snapshot, const Settings *settings,
                          unsigned timeout, Diagnostics *diagnostics);

// What the generator of a recipe's `program` is called, such as clang-tblgen.
const char *tblgen_name(Arena *arena, const char *program);

// That generator; NULL, in silence, if there is none.
const Tblgen *tblgen_at_hand(Arena *arena, Snapshot *snapshot, const Settings *settings,
                             const char *program);

// Adds a note on the version that the tree needs, and on how to get it.
void tblgen_advise(const Tblgen *tblgen, Diagnostics *diagnostics);

#endif
