// Matching by syntax alone. What the names mean is left to the caller.
#ifndef TD_PATTERN_MATCH_H
#define TD_PATTERN_MATCH_H

#include "td-pattern/pattern.h"

// A row of siblings. Both are NULL if it is empty.
typedef struct {
  const TdNode *first, *last;
} TdRow;

// A hole of the pattern, or one of its identifiers, with what it has matched.
typedef struct TdBinding {
  const TdNode *own;
  const char *name; // The metavariable; NULL for an identifier.
  TdRow row;
  const struct TdBinding *earlier;
} TdBinding;

typedef struct {
  const TdFile *file;
  TdRow row;
  const TdBinding *bindings;
} TdMatch;

// The match that starts at `node`; NULL if there is none. A run takes as few nodes as it can, but
// one that ends the pattern takes all that are left. Sets `*is_too_costly` when it gives up.
TdMatch *td_match_at(Arena *arena, const TdPattern *pattern, const TdFile *file, const TdNode *node,
                     bool *is_too_costly);

// NULL if the pattern has no metavariable of that interned name.
const TdRow *td_match_capture(const TdMatch *match, const char *name);

// Whether the place lies within what a named metavariable has matched.
bool td_match_captures(const TdMatch *match, Place place);

// An empty row has an empty place.
static inline Place td_row_place(const TdFile *file, TdRow row) {
  return row.first ? place_between(file->source, row.first->start, row.last->end)
                   : (Place){file->source};
}

#endif
