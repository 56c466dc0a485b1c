// A migration as the user states it. docs/rules.md is the reference for its file.
#ifndef REFACTOR_RULE_H
#define REFACTOR_RULE_H

#include "base/diagnostics.h"

// Which of the symbols of one name is meant. Any part may be absent.
typedef struct {
  const char *file;
  unsigned line, column;
  const char *scope, *kind;
} Selector;

typedef enum { STEP_RENAME, STEP_RENAME_STRING, STEP_REPLACE, STEP_INSERT } StepKind;

typedef enum {
  FILTER_DEF,
  FILTER_CLASS,
  FILTER_MULTICLASS,
  FILTER_PARENT,
  FILTER_FIELD,
  FILTER_FILE,
  FILTER_KEY_COUNT
} FilterKey;

// One entry of a `where`. Each key that is set has globs, of which one must match.
typedef struct {
  GPtrArray *globs[FILTER_KEY_COUNT];
} Filter;

typedef struct {
  StepKind kind;
  const char *name; // What is renamed or replaced, or the declaration to insert beside. Interned.
  const char *text; // The new name, or the text to insert. Interned.
  Place name_place, text_place; // Nowhere, for a step from the command line.
  Selector selector;
  const char *field;
  GPtrArray *filters;
  bool goes_before;
} Step;

typedef struct {
  const char *path; // NULL for a rule from the command line.
  const char *title, *message;
  GPtrArray *steps;
} Rule;

// NULL, with errors, if the file cannot be read or is invalid.
Rule *rule_load(Arena *arena, const char *path, Diagnostics *diagnostics);

// The file of a rule that has only renames.
GString *rule_format(Arena *arena, const Rule *rule);

// A title that says what the steps do.
const char *rule_default_title(Arena *arena, const Rule *rule);

// These check a value and store it. `place` is where it was written.
void selector_set_at(Selector *selector, const char *at, Place place, Diagnostics *diagnostics);
void selector_set_kind(Selector *selector, const char *kind, Place place, Diagnostics *diagnostics);

#endif
