// What the syntax of one file shows: its symbols, and what can be folded.
#ifndef IDE_OUTLINE_H
#define IDE_OUTLINE_H

#include "ide/kinds.h"

typedef struct {
  const char *name;
  const char *detail; // Its header; or for one that a search finds, what holds it.
  IdeKind kind;
  Place whole, place;
  GPtrArray *children; // May be NULL.
} IdeSymbol;

// NULL if the node declares nothing. It has no detail and no children.
IdeSymbol *ide_symbol_of(Arena *arena, const TdFile *file, const TdNode *node);

// The outermost `IdeSymbol *`.
GPtrArray *ide_outline(Arena *arena, const TdFile *file);

typedef struct {
  uint32_t start, end; // Offsets on the first line, and on the last that is hidden.
  const char *kind;    // As the protocol has it. May be NULL.
} IdeFold;

GPtrArray *ide_folds(Arena *arena, const TdFile *file);

#endif
