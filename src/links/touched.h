// The few records of a root in which a plan can change what a row spells.
#ifndef LINKS_TOUCHED_H
#define LINKS_TOUCHED_H

#include "link-table/table.h"
#include "td-eval/evaluate.h"

typedef struct Touched Touched;

// It is a walk over the evaluation's values, of which one may be under way at a time.
Touched *touched_new(Arena *arena, const Evaluation *evaluation, const GPtrArray *rows,
                     LinkView view);

// False if the view is sure to leave the def's name, and all that the rows read of it, as they are.
bool touched_has(Touched *touched, const EvRecord *def);

// False for a row such as "{item.@NameField}", which may read any field.
bool touched_covers(const Touched *touched, const LinkRow *row);

#endif
