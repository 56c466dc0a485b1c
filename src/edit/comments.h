#ifndef EDIT_COMMENTS_H
#define EDIT_COMMENTS_H

#include "edit/plan.h"

// If the word is in a comment that closes a block, as in `} // End Predicates = [HasX]`, and the
// plan changes that word in the block's head: that edit. Else NULL.
const Edit *comment_closed_edit(const Plan *plan, Place word);

#endif
