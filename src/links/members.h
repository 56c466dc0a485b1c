// The members of one generated class, held against each other after a plan:
//   (ins I32:$warp, I64Attr:$row_gap)      `warp` cannot become `rowGap`, as both make getRowGap()
#ifndef LINKS_MEMBERS_H
#define LINKS_MEMBERS_H

#include "links/derive.h"

// Refuses a new name that the class has already, and reports an old one that it must keep.
void members_check(const Deriver *deriver, const Evaluation *evaluation, const GPtrArray *changes);

#endif
