// Whether the records of two evaluations of one root are the same, but for what a plan renames.
#ifndef VERIFY_EQUAL_H
#define VERIFY_EQUAL_H

#include "edit/plan.h"
#include "td-eval/evaluate.h"

typedef struct Comparison Comparison;

// The first evaluation must have traced the tokens that `plan` edits. `plan` may be NULL.
Comparison *comparison_new(Arena *arena, const Plan *plan);

// From now on a record may gain or lose the classes of these interned names. As that moves fields,
// only the order of those that an encoding may take operands from counts.
void comparison_pass_over(Comparison *comparison, const GPtrArray *classes);

// Says that the one record has become the other. All pairs must be known before any is compared.
// The records of `Class<...>` values need none: they are compared by what they hold.
void comparison_pair(Comparison *comparison, const EvRecord *before, const EvRecord *after);

// What differs first, as "FIELD is A, not B"; NULL if nothing does.
const char *comparison_difference(Comparison *comparison, const EvRecord *before,
                                  const EvRecord *after);

// The names of the fields that have a string which the plan changes, as far as it has compared.
const GPtrArray *comparison_respelled_fields(const Comparison *comparison);

#endif
