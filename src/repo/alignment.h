// Two versions of a file, word against word. Comments and white space take no part, and a string
// is taken apart like code.
#ifndef REPO_ALIGNMENT_H
#define REPO_ALIGNMENT_H

#include "repo/lines.h"

typedef enum { LEXEME_NAME, LEXEME_NUMBER, LEXEME_MARK } LexemeKind;

typedef struct {
  const char *text; // Interned.
  uint32_t offset, length;
  int partner; // The lexeme that stands in its place in the other version; -1 if none does.
  int literal; // The first lexeme of the string that it is part of; -1 in code.
  LexemeKind kind;
} Lexeme;

typedef struct {
  const Source *source; // NULL on the side that lacks the file.
  Lexeme *items;
  int count;
} Lexemes;

typedef struct {
  Lexemes before, after;
} Alignment;

// The lexemes from `first` up to `end`.
typedef struct {
  const Lexemes *text;
  int first, end;
} Run;

// The source may be NULL. None has a partner.
Lexemes lexemes_of(Arena *arena, const Source *source);

// Either version may be NULL.
Alignment *alignment_new(Arena *arena, const Source *before, const Source *after);

// For each lexeme of `old`, its partner within `new`, or -1. NULL if the two are too unlike in
// length to be worth the time.
int *alignment_of_runs(Arena *arena, Run old, Run new);

// The first lexeme that ends after `offset`; the count if there is none.
int lexemes_from(const Lexemes *text, uint32_t offset);

// The lexemes on the lines from `first` up to `end`.
Run run_of_lines(const Lexemes *text, uint32_t first, uint32_t end);

// Whether its two sides differ in comments and white space only.
bool hunk_keeps_code(const Hunk *hunk, const Lexemes *before, const Lexemes *after);

static inline Place lexeme_place(const Lexemes *text, int index) {
  return (Place){text->source, text->items[index].offset, text->items[index].length};
}

// Whether the lexeme's partner in `other` has the same text.
static inline bool lexeme_is_kept(const Lexeme *lexeme, const Lexemes *other) {
  return lexeme->partner >= 0 && other->items[lexeme->partner].text == lexeme->text;
}

// The name that took the place of a name, amid neighbours that stayed in place; else NULL.
const char *alignment_substitute(const Alignment *alignment, int before);

#endif
