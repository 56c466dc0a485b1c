// Whose a word is, by what encloses it. Of these, only the first `gap` is loom.weave's:
//   loom.weave {gap = 1}      loom.card {gap = 2}      loom.CardOp(gap=3)
#ifndef LINKS_ENCLOSURE_H
#define LINKS_ENCLOSURE_H

#include "links/contexts.h"

typedef enum {
  ENCLOSED_BY_NOTHING, // The word does not stand as the context says.
  ENCLOSED_BY_SCOPE,
  ENCLOSED_BY_OTHER,
  ENCLOSED_BY_UNKNOWN,
} Enclosure;

// `scopes` has the full names that the word may belong to, such as `loom.weave`.
Enclosure enclosure_of(ContextFile *file, LinkWithin within, const char *at,
                       const GPtrArray *scopes, const char *folder);

#endif
