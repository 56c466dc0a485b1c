// Which identifiers of a generated file a change has renamed, and to what.
//   case MODE_FAST: return 1;      case MODE_QUICK: return 1;      MODE_FAST became MODE_QUICK
#ifndef TBLGEN_WORD_PAIRS_H
#define TBLGEN_WORD_PAIRS_H

#include "base/arena.h"

typedef struct {
  const char *old, *new;
} WordPair;

typedef struct {
  GPtrArray *pairs; // For each word that is gone. `new` is NULL if its successor is not certain.
  GHashTable *kept; // The words of both texts, keyed by their text.
} WordChanges;

// `renames` has a `WordPair *` for each edit of the input. They decide between words that stand in
// lines of one shape, as the order of those may follow from the names.
WordChanges word_changes(Arena *arena, const char *before, const char *after,
                         const GPtrArray *renames);

#endif
