// The text of a pattern or a template, cut into TableGen's tokens and our metavariables.
#ifndef TD_PATTERN_PIECES_H
#define TD_PATTERN_PIECES_H

#include "td-parser/syntax.h"

typedef enum {
  TD_PIECE_TOKEN,
  TD_PIECE_COMMENT,
  TD_PIECE_HOLE,   // `@name`, or for a run of nodes `@name...`.
  TD_PIECE_SPLICE, // A word or a string of a template that has `@{name}` in it.
} TdPieceKind;

typedef struct {
  TdPieceKind kind;
  const char *text;
  const char *gap; // The white space before it.
  uint32_t offset;
  const char *name; // Of a hole. Interned; NULL for `@_` and `@...`.
  bool is_run;
  const TdNode *node; // What stands in for a hole or a splice in the pattern's syntax tree.
} TdPiece;

#define TD_SPLICE_REGEX "@\\{(\\w+)\\}"

// Each `TdPiece *`. Only a template has splices.
GPtrArray *td_pieces_of(Arena *arena, const char *text, bool is_template);

// For each piece, TableGen that may stand in its place.
GPtrArray *td_pieces_stand_ins(Arena *arena, const GPtrArray *pieces);

#endif
