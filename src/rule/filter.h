// The conditions of a `where`, as they are written.
#ifndef RULE_FILTER_H
#define RULE_FILTER_H

#include "base/document.h"
#include "td-pattern/pattern.h"

// Globs and regexes, of which one must match the whole of a text.
typedef struct {
  const char *subject; // The field or the metavariable that they are for, if any. Interned.
  GPtrArray *globs, *regexes;
} TextTest;

typedef enum {
  FILTER_DEF,
  FILTER_CLASS,
  FILTER_MULTICLASS,
  FILTER_PARENT,
  FILTER_FIELD,
  FILTER_FILE,
  FILTER_LET,
  FILTER_TEXT,
  FILTER_KEY_COUNT
} FilterKey;

// One entry of a `where`. All that it sets must hold.
typedef struct {
  const TextTest *tests[FILTER_KEY_COUNT];
  GPtrArray *values, *captures; // TextTest *.
  const TdPattern *inside, *has;
  GPtrArray *exceptions; // Filter *: none of them may hold.
} Filter;

// Each `Filter *`. `pattern` is the step's, whose metavariables they may test; it may be NULL.
GPtrArray *filters_read(Arena *arena, const Value *where, const TdPattern *pattern,
                        Diagnostics *diagnostics);

// False for no text.
bool text_test_passes(const TextTest *test, const char *text);

// These report a fault at its place in the file, and then return NULL.
const TdPattern *filter_read_pattern(Arena *arena, const Value *value, Diagnostics *diagnostics);
const TdPattern *filter_read_template(Arena *arena, const Value *value, const TdPattern *binder,
                                      Diagnostics *diagnostics);

#endif
