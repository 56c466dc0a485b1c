// Keeps aligned text aligned when edits change the length of a line.
#ifndef REFACTOR_LAYOUT_H
#define REFACTOR_LAYOUT_H

#include "refactor/plan.h"

// Adds the edits of white space that the plan's other edits call for.
void layout_realign(Plan *plan);

#endif
