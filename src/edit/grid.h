// The tokens of a file at the columns where an editor shows them, and what each is aligned with.
#ifndef EDIT_GRID_H
#define EDIT_GRID_H

#include "base/tokens.h"

enum { TAB_WIDTH = 8 };

typedef struct {
  int line, column;
  int first;     // The first token of its line.
  int leader;    // For a first token: an earlier one that it moves with; else -1.
  bool is_loose; // Known to be in no column. Without this, a long table takes quadratic time.
  bool is_even;  // The same for columns that are flush right.
} Cell;

typedef struct {
  Tokens tokens;
  Cell *cells;
  bool is_utf8;
} Grid;

Grid grid_of(Arena *arena, const Source *source);

// The column after `text`, which starts at `column`.
int grid_advance(const Grid *grid, int column, const char *text, size_t length);

// The white space between a token and the one before it, or the start of its line.
Place grid_gap(const Grid *grid, int index);

// The tokens on nearby lines that form a padded column with this one, itself included. A lone
// token is no column, and neither are lines that merely have the same length.
GArray *grid_column(const Grid *grid, int index);

// The same for names after a keyword that are padded on the left, so that their ends line up.
GArray *grid_right_column(const Grid *grid, int index);

// The column after a token.
int grid_end(const Grid *grid, int index);

#endif
