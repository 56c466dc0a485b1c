// Takes code out, and leaves neither an empty `let` nor a doubled blank line behind.
#ifndef REWRITE_ERASE_H
#define REWRITE_ERASE_H

#include "rewrite/draft.h"

// Each `Place *` is a declaration of C++, or a row of TableGen's statements or of the elements of a
// list. A declaration or a statement takes its own comments along.
void erase(const Draft *draft, const GPtrArray *places);

#endif
