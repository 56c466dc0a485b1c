// Takes code out, and leaves neither an empty `let` nor a doubled blank line behind.
//   let Size = 2 in { def A; }                   without `A`, the `let` goes too
#ifndef REFACTOR_REWRITE_ERASE_H
#define REFACTOR_REWRITE_ERASE_H

#include "refactor/rewrite/draft.h"

// Each `Place *` is a declaration of C++, or a row of TableGen's statements or of the elements of a
// list. A declaration or a statement takes its own comments along.
// A `let` that loses all its assignments leaves its statements.
void erase(const Draft *draft, const GPtrArray *places);

// The statements at that place with the comments that would go with them.
Place erase_extent(const Draft *draft, Place place);

// Takes out each `Place *` of one file, and only the white space besides.
void erase_exactly(const Draft *draft, GPtrArray *places);

#endif
