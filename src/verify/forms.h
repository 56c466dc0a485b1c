// The ways in which patterns take an intrinsic. One that goes leaves calls that nothing selects.
//   def : Pat<(f32 (int_x_abs FPR:$a)), ...>;  // The form `(f32 (int_x_abs FPR))`, of the type
//   f32.
#ifndef VERIFY_FORMS_H
#define VERIFY_FORMS_H

#include "td-eval/evaluate.h"

// `call` is the dag that the intrinsic heads, and `around` the one that has it; that may be NULL.
// Adds to a table from the interned form to its interned type, which is "" if it shows none.
void forms_add(GHashTable *forms, const EvValue *call, const EvValue *around);

// One of the forms that are lost; NULL if new ones may have taken their places. Either table may be
// NULL.
const char *forms_lost(Arena *arena, GHashTable *before, GHashTable *after, unsigned *count);

// Whether the C++ of a list of predicates is false whatever the subtarget.
bool predicates_never_hold(const EvValue *predicates);

#endif
