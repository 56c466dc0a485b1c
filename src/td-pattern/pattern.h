// A part of TableGen with metavariables in it. It is parsed by the one grammar, within whichever
// frame makes a file of it.
#ifndef TD_PATTERN_PATTERN_H
#define TD_PATTERN_PATTERN_H

#include "td-pattern/pieces.h"

typedef struct {
  const char *text;
  GPtrArray *pieces;
  const TdFile *file;
  const TdNode *first; // It and its later siblings are the pattern.
  GHashTable *holes;   // Node -> the `TdPiece *` that it stands in for.
} TdPattern;

typedef struct {
  size_t offset;
  const char *message;
} TdPatternFault;

// These return NULL, and set `fault`, for a text that is none. A template may only use the
// metavariables that `binder` has, unless that is NULL.
const TdPattern *td_pattern_parse(Arena *arena, const char *text, TdPatternFault *fault);
const TdPattern *td_template_parse(Arena *arena, const char *text, const TdPattern *binder,
                                   TdPatternFault *fault);

// The first hole of that interned name; NULL if there is none.
const TdPiece *td_pattern_hole(const TdPattern *pattern, const char *name);

// Whether it is made of whole statements, or of the items of a body.
static inline bool td_pattern_is_statement(const TdPattern *pattern) {
  return pattern->first->role == TD_AS_BODY;
}

// The words and the strings that every match has. Interned.
GPtrArray *td_pattern_words(Arena *arena, const TdPattern *pattern);

#endif
