// A flat view of TableGen or C++: enough to tell code from comments and strings, to match
// brackets and to measure columns. It accepts any bytes.
#ifndef BASE_TOKENS_H
#define BASE_TOKENS_H

#include "base/source.h"

typedef enum {
  TOKEN_WORD, // Identifiers, keywords and numbers.
  TOKEN_PUNCTUATION,
  TOKEN_STRING, // Also a TableGen code block and a C++ character or <header>.
  TOKEN_COMMENT,
} TokenKind;

typedef struct {
  Place place;
  TokenKind kind;
  bool starts_line;
  bool in_directive;     // Part of a preprocessor line.
  bool starts_directive; // Its `#`.
} Token;

typedef struct {
  const Token *items;
  int count;
  const int *partners; // May be NULL.
} Tokens;

Tokens tokens_of(Arena *arena, const Source *source, Language language);

// Whether both files exist, and differ at most in comments and layout.
bool tokens_are_same(const Source *first, const Source *second, Language language);

// The index of the token that holds `offset`, or else of the last one before it; -1 if none.
int tokens_index_at(Tokens tokens, uint32_t offset);

// The nearest token in the direction `step` that is no comment; -1 if none.
int tokens_step(Tokens tokens, int index, int step);

// False for an index out of range.
static inline bool tokens_is(Tokens tokens, int index, const char *text) {
  return index >= 0 && index < tokens.count && *place_text(tokens.items[index].place) == *text &&
         place_is(tokens.items[index].place, text);
}

static inline bool tokens_is_any(Tokens tokens, int index, const char *const *texts) {
  while (*texts && !tokens_is(tokens, index, *texts))
    texts++;
  return *texts;
}

bool tokens_is_word(Tokens tokens, int index);
#define TOKENS_IS_ANY(tokens, index, ...)                                                          \
  tokens_is_any(tokens, index, (const char *const[]){__VA_ARGS__, NULL})

// The partner of the bracket at `index`, one of `()[]{}<>`; -1 if it has none.
int tokens_partner(Tokens tokens, int index);

// The same tokens, with all partners found at once, for a reader that asks for many.
Tokens tokens_paired(Arena *arena, Tokens tokens);

#endif
