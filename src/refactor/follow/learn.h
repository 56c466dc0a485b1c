// Derived names that no row gives, taken from what the real generator writes. Each gets a row of
// its own, by what the generated code does with it, and the renames are planned again with those.
//   namespace modes { enum { MODE_FAST }; }      generated, in the scope `modes`
//   return handleFast();                         demanded of hand-written C++
#ifndef REFACTOR_FOLLOW_LEARN_H
#define REFACTOR_FOLLOW_LEARN_H

#include "links/derive.h"

typedef struct Lessons {
  GPtrArray *names;
  GHashTable *kept; // The places of doubtful words that the planned tree still generates.
} Lessons;

// `verdicts` lead from `before` to `after`.
const Lessons *lessons_learn(Program *before, Program *after, const Verdicts *verdicts);

// Adds a `Derived *` for each name. `lessons` may be NULL.
void lessons_derive(const Lessons *lessons, Deriver *deriver);

// Withdraws the doubts about the words that are kept.
void lessons_settle(const Lessons *lessons, Verdicts *verdicts);

#endif
