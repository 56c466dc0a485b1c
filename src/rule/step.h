// One step of a rule, as the user states it. docs/rules.md is the reference.
#ifndef RULE_STEP_H
#define RULE_STEP_H

#include "base/kinds.h"
#include "rule/filter.h"

// Which of the symbols of one name is meant. Any part may be absent.
typedef struct {
  const char *file;
  unsigned line, column;
  const char *scope;
  SymbolKind kind;
} Selector;

static inline Selector selector_at(Place place) {
  return (Selector){place.source->path, place_line(place), place_column(place)};
}

typedef enum {
  STEP_RENAME,
  STEP_RENAME_STRING,
  STEP_REPLACE,
  STEP_MERGE,
  STEP_INSERT,
  STEP_REWRITE,
  STEP_CLONE,
  STEP_REMOVE,
  STEP_MOVE,
  STEP_RESPELL,
  STEP_INLINE,
  STEP_EXTRACT,
  STEP_MOVE_DECLARATIONS,
  STEP_DROP_DEFAULTS,
  STEP_NAME_ARGUMENTS,
  STEP_ADD_ARGUMENT,
  STEP_REMOVE_ARGUMENT,
  STEP_REORDER_ARGUMENTS,
  STEP_KIND_COUNT
} StepKind;

typedef enum { CALL_ANY, CALL_BARE, CALL_WITH_ARGUMENTS } CallForm;

// Says which symbol a name in a pattern means.
typedef struct {
  const char *name;
  Place place;
  Selector selector;
} Pin;

typedef struct {
  const GRegex *regex;
  const char *replacement;
} Substitution;

typedef struct {
  StepKind kind;
  const char *name; // The symbol, string, path or pattern that the step is about. Interned.
  const char *text; // The new name or path, or the text to put in. Interned; may be NULL.
  Place name_place, text_place; // Nowhere, for a step from the command line.
  Selector selector;
  const char *field;
  GPtrArray *filters;
  bool goes_before;

  const GRegex *regex; // Set if `name` is one.
  bool takes_all;      // Namesakes are no reason to refuse.
  bool is_together;    // What is named after the record by convention is renamed too.
  const char *link;    // The row whose members a generator has come to spell otherwise,
  CallForm call_form;  // in such calls.
  const TdPattern *pattern, *template;
  GPtrArray *pins, *substitutions;
  GPtrArray *arguments; // Value *: the template arguments that it names.
  GPtrArray *parts;     // Value *: the names, paths and lines that it lists.
  const Value *value;   // What a new template argument is given; `template` is made of it.
  unsigned number;      // In its file, from 1. The steps that it expands to have the same.
} Step;

// Reports what is wrong with it.
Step *step_read(Arena *arena, const Value *map, Diagnostics *diagnostics);

static inline Step *step_keep(Arena *arena, Step step) {
  return arena_copy(arena, &step, sizeof step);
}

// The key that names a step of this kind.
const char *step_verb(StepKind kind);

static inline bool step_is_rename(const Step *step) { return step->kind <= STEP_RENAME_STRING; }

// Whether `name` and `text` are both names, of which the second takes over from the first.
static inline bool step_retires(const Step *step) { return step->kind <= STEP_MERGE; }

// Whether the proof must find each record as it was.
static inline bool step_keeps_records(const Step *step) { return step->kind >= STEP_INLINE; }

// Makes a regex of the step's name.
void step_set_regex(Arena *arena, Step *step, Diagnostics *diagnostics);

// "FILE:LINE:COLUMN", as far as the selector has those. NULL if it has no file.
const char *selector_at_text(Arena *arena, const Selector *selector);

// These check a value and store it. `place` is where it was written.
void selector_set_at(Selector *selector, const char *at, Place place, Diagnostics *diagnostics);
void selector_set_kind(Selector *selector, const char *kind, Place place, Diagnostics *diagnostics);

#endif
