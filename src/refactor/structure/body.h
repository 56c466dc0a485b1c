// The body of a record, and the `let`s around it. TableGen applies a record's parents first, then
// those `let`s from the outside in, and its body last.
#ifndef REFACTOR_STRUCTURE_BODY_H
#define REFACTOR_STRUCTURE_BODY_H

#include "refactor/structure/expand.h"

// The `TdSite *` of each assignment around the record, from the outside in.
GPtrArray *body_outer_lets(Arena *arena, const TdRecord *record);

// Whether one of those sets all of the field.
bool body_is_set_outside(const TdRecord *record, const char *field);

// Whether this parent, or one after it, is a class that has the field. `parent` may have no node.
bool body_is_inherited_from(TdSite parent, const char *field);

// The assignment of a `let` in a body, or the declaration of a field. NULL for other items.
const TdNode *body_setting(const TdNode *item);

// Puts items or statements at the start of the body, which gets braces if it has none.
void body_prepend(const Draft *draft, TdSite record, Passage *items);

// Takes out the parents from `first` to `last`, with a comma or the colon.
void body_drop_parents(const Draft *draft, TdSite first, const TdNode *last);

#endif
