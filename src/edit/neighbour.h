// A declaration among the tokens of its file, and the place beside it.
#ifndef EDIT_NEIGHBOUR_H
#define EDIT_NEIGHBOUR_H

#include "base/tokens.h"
#include "edit/plan.h"

typedef struct {
  Place extent;
  Tokens tokens;
  int first, last; // With the comments right above it and those that follow on its line.
} Neighbour;

Neighbour neighbour_at(Tokens tokens, Place extent);

// From its first token to its last.
Place neighbour_place(Neighbour neighbour);

// Whether a blank line follows that token.
bool neighbour_has_blank_line(Neighbour neighbour, int index);

// A line end and its indentation.
const char *neighbour_line_break(Arena *arena, Neighbour neighbour);

// Puts the text beside it, set off as it is itself. The text's later lines are taken as they are.
Edit neighbour_insertion(Arena *arena, Neighbour neighbour, const char *text, bool goes_before);

// Whether its block has the text already, give or take comments and white space.
bool neighbour_block_has(Neighbour neighbour, const char *code);

#endif
