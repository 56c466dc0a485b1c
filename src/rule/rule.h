// A migration as the user states it. docs/rules.md is the reference for its file.
#ifndef RULE_RULE_H
#define RULE_RULE_H

#include "rule/decision.h"

typedef struct {
  const char *path; // NULL for a rule from the command line.
  const char *title, *message;
  GPtrArray *steps;
  bool is_nfc;
  GPtrArray *examples, *decisions;
} Rule;

// NULL, with errors, if the file cannot be read or is invalid.
Rule *rule_load(Arena *arena, const char *path, Diagnostics *diagnostics);
Rule *rule_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

// Whether a file looks like one that renames.
bool rule_is_in(const char *path, const char *text);

// A copy whose steps are the caller's own.
Rule *rule_copy(Arena *arena, const Rule *model);

Rule *rule_with_steps(Arena *arena, const Rule *model, GPtrArray *steps);

// A rule of these `Step *`, with the default title.
Rule *rule_of_steps(Arena *arena, GPtrArray *steps);

// The file of a rule that has only renames and moves.
GString *rule_format(Arena *arena, const Rule *rule);

#endif
