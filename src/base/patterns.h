// Regexes that the program itself spells, over bytes. `^` and `$` match at each line. Each is
// compiled once, and any thread may use it.
#ifndef BASE_PATTERNS_H
#define BASE_PATTERNS_H

#include "base/arena.h"

#include <string.h>

// A glob has `*` and `?`, which match a `/` too.
bool glob_matches(const char *glob, const char *text);

enum { MOST_GROUPS = 8 };

// Offsets into the text, by group; -1 for a group that took no part.
typedef struct {
  const char *text;
  size_t length;
  int start[MOST_GROUPS], end[MOST_GROUPS];
} Match;

bool pattern_matches(const char *pattern, const char *text);

// `replacement` may have `\1`.
char *pattern_replace(Arena *arena, const char *pattern, const char *text, const char *replacement);

// Moves to the next match, which must not be empty.
bool match_next(Match *match, const char *pattern);

static inline Match match_begin(const char *text) { return (Match){text, strlen(text)}; }

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a declared name.
#define EACH_MATCH(match, pattern, text)                                                           \
  for (Match match = match_begin(text); match_next(&match, pattern);)
// NOLINTEND(bugprone-macro-parentheses)

// A copy of the group; empty if it took no part.
char *match_text(Arena *arena, const Match *match, int group);

// The group as a decimal or hexadecimal number.
guint64 match_number(const Match *match, int group);

// That group of the first match; NULL if there is none.
char *pattern_find(Arena *arena, const char *pattern, const char *text, int group);

#endif
