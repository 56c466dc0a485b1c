// The declarations that a change takes away, from the changed files alone. Nothing is searched or
// bound, so this can run on every commit.
//   -def ADD : Inst<1>;
//   +def PLUS : Inst<1>;  // ADD has vanished, and PLUS is its successor.
#ifndef CHECK_VANISHED_H
#define CHECK_VANISHED_H

#include "check/delta.h"
#include "check/problem.h"
#include "link-table/table.h"

typedef struct {
  const char *name; // NULL for a part of TableGen that only shapes computed names.
  SymbolKind kind;
  const char *scope;
  Place place;
  const char *home;    // Of C++: as in CxxSighting.
  bool is_out_of_line; // A C++ definition with a qualifier.
  bool is_local;       // A template argument or a variable of a TableGen record.
  // The declaration that has come in its stead, if one seems to; and whether nothing but the name
  // sets the two apart.
  const char *successor;
  bool is_certain;
} Vanished;

// Each `Vanished *`. Files that are the input of tests do not count: they may be wrong on purpose.
GPtrArray *vanished_find(Arena *arena, const Delta *delta, const LinkConventions *conventions);

// The problem at a use of it.
Problem vanished_problem(Arena *arena, const Vanished *vanished, Place use);

// `derived` with the new name of a renamed declaration in place of the old one; NULL if it does not
// have the old one.
const char *vanished_respell(const Vanished *vanished, const char *derived);

#endif
