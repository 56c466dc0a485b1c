// What the user has said about places that a rule leaves unresolved.
//   - {edit: handleWind, to: handleGust, at: Call.cpp}
//   - {leave: ADD, at: "add.ll:12:9"}
#ifndef RULE_DECISION_H
#define RULE_DECISION_H

#include "rule/step.h"

typedef struct {
  const char *name; // The text at the place. Interned.
  const char *text; // NULL if it is left.
  Selector at;
} Decision;

// Each `Decision *` of the list, which may be NULL.
GPtrArray *decisions_read(Arena *arena, const Value *list, Diagnostics *diagnostics);

// The last that fits the place; NULL if none does.
const Decision *decision_for(const GPtrArray *decisions, Place place);

// Appends the key with its list, unless that is empty.
void decisions_format(Arena *arena, const GPtrArray *decisions, GString *text);

#endif
