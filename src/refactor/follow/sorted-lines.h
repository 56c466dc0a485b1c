// A sorted list with one name on each line. A new name moves to its place in it:
//   // CHECK-NEXT: kite    With `kite` renamed to `tack`, the first line gets `sail`
//   // CHECK-NEXT: sail    and the second gets `tack`.
#ifndef REFACTOR_FOLLOW_SORTED_LINES_H
#define REFACTOR_FOLLOW_SORTED_LINES_H

#include "edit/findings.h"

// Whether the word is all that its line does not share with the line before or after it.
bool sorted_lines_have(Place word);

// `edits` has a `Finding *` for each such word that is renamed. Adds those, at their new places.
void sorted_lines_edit(const GPtrArray *edits, Verdicts *verdicts);

#endif
