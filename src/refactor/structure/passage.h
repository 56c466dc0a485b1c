// TableGen that is put together from the tokens of several places, and laid out for a new one.
// A line that was aligned with a token above it stays so, wherever that token lands.
#ifndef REFACTOR_STRUCTURE_PASSAGE_H
#define REFACTOR_STRUCTURE_PASSAGE_H

#include "refactor/rewrite/draft.h"

// What lies before a word.
typedef struct {
  unsigned breaks;
  int width;       // Without breaks, in spaces. Otherwise from the anchor.
  guint anchor;    // The index of an earlier word,
  bool is_aligned; // whose own column counts, and not the indentation of its line.
} Gap;

#define GAP_SPACE ((Gap){.width = 1})
#define GAP_LINE ((Gap){.breaks = 1})

enum { LINE_WIDTH = 80, INDENT_WIDTH = 2, CONTINUATION_WIDTH = 4 };

typedef struct {
  const char *text;
  Gap gap;
  bool is_comment;
  bool is_new; // It stands for other text, so its line may have grown.
  // These three are for the pieces of a paste.
  const char *literal; // Its text without quotes, if it is known.
  bool is_string, is_name;
  int column, indent;
} Word;

typedef struct {
  const Draft *draft;
  GPtrArray *words;
  Gap gap; // For the next word.
} Passage;

Passage *passage_new(const Draft *draft);
Word *passage_add(Passage *passage, const char *text);
Word *passage_add_after(Passage *passage, Gap gap, const char *text);

// Puts those `//` comments of a range that it takes the place of, and that it lacks, above it.
void passage_keep_comments(const Passage *passage, Place range);

// Copies a range into a passage, bit by bit.
typedef struct {
  Passage *passage;
  Tokens tokens;
  int first, next;
  guint first_word;
  GPtrArray *marks;
} Copier;

Copier copier_at(Passage *passage, Place range);

// Copies the tokens that start before `offset`.
void copier_copy(Copier *copier, uint32_t offset);

// Copies up to the range and passes over it. The next word takes its place.
void copier_replace(Copier *copier, Place range);

// Passes over the tokens that start before `offset`. The next one has the gap of the first.
void copier_drop(Copier *copier, uint32_t offset);

// Where a text will stand.
typedef struct {
  const char *newline;
  int column, indent;
} Margin;

Margin margin_at(Place place);

// For a text that starts a line, `deeper` columns to the right of the line of `place`.
Margin margin_below(Place place, int deeper);

// A line end and the indentation.
const char *margin_break(Arena *arena, Margin margin);

// Literals that a new word has brought together in a paste are joined, and a line that has
// outgrown LLVM's width is broken at a comma.
const char *passage_text(Passage *passage, Margin margin);

#endif
