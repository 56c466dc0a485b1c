// Keeps aligned text aligned when edits change the length of a line.
#ifndef EDIT_LAYOUT_H
#define EDIT_LAYOUT_H

#include "edit/plan.h"

// Adds the edits of white space that the plan's other edits call for.
void layout_realign(Plan *plan);

#endif
