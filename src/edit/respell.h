// What a plan makes of an evaluated string, going by the tokens that its characters come from.
#ifndef EDIT_RESPELL_H
#define EDIT_RESPELL_H

#include "edit/plan.h"
#include "td-eval/text.h"

// Both append. Any thread may call them.
void respell_piece(GString *output, const Plan *plan, const EvValue *piece);
void respell_string(GString *output, const Plan *plan, const EvValue *string);

// The first edit of one of the string's tokens; NULL if there is none.
const Edit *respell_cause(const Plan *plan, const EvValue *string);

// What must stand between the first `head` characters of `old` and `tail`, for the whole to be
// `wanted`. Interned; NULL if nothing can.
const char *respell_middle(const char *old, size_t head, const char *tail, const char *wanted);

// How much of two texts is the same at the start, and of the rest at the end.
typedef struct {
  size_t head, tail;
} Likeness;
Likeness respell_likeness(const char *a, size_t a_length, const char *b, size_t b_length);

#endif
