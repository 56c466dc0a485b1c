// Regexes that users write, over bytes.
#ifndef BASE_REGEX_H
#define BASE_REGEX_H

#include "base/diagnostics.h"

// NULL, with an error at `place`, if it is invalid. With `is_whole` it only matches a whole text.
GRegex *regex_compile(Arena *arena, const char *pattern, bool is_whole, Place place,
                      Diagnostics *diagnostics);

// Reports a replacement that is invalid, or that names a group which the regex lacks.
void regex_check_replacement(const GRegex *regex, const char *replacement, Place place,
                             Diagnostics *diagnostics);

// `text` with each match replaced. The replacement has been checked.
char *regex_replace(Arena *arena, const GRegex *regex, const char *text, const char *replacement);

#endif
