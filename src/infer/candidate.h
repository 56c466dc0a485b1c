// A rename that the text of a change suggests. Only a trial makes a step of it.
#ifndef INFER_CANDIDATE_H
#define INFER_CANDIDATE_H

#include "base/kinds.h"
#include "base/source.h"

typedef struct {
  Place place;           // Of the old name.
  const char *old, *new; // Interned, like the next two.
  SymbolKind kind;       // Of the declaration, as its tokens show it; NULL for a word in a string.
  const char *scope;
  bool is_local;       // To one C++ function.
  bool goes_with_name; // For a word: a declaration is renamed likewise.
  bool is_lone; // A whole literal of TableGen, with which nothing else that was read changes.
} Candidate;

#endif
