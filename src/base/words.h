// Names as bytes: finding them as whole words, and finding near ones.
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "base/source.h"

static inline bool is_word_char(char c) { return g_ascii_isalnum(c) || c == '_'; }

// The length of the identifier or number that the text starts with.
size_t word_length(const char *text);

// Whether the text is one identifier or number.
bool is_word(const char *text);

// The number that up to nine decimal digits give; -1 for any other text. GLib's functions for this
// can fail on their first call while other threads start, as they trust `errno` across a lock.
int word_number(const char *text);

// Whether text[offset, offset + length) is not part of a longer identifier. The letter of an
// escape, as in "\tadd", does not extend a word. `text` must have a NUL after its end.
bool word_stands_alone(const char *text, size_t offset, size_t length);

// The word that holds or touches the start of `place`; it is empty if there is none.
Place word_around(Place place);

// Each `Place *` within `range` where `word` stands alone.
GPtrArray *word_places(Arena *arena, Place range, const char *word);

// A set of the words, keyed by their text.
GHashTable *words_set(Arena *arena, const GPtrArray *words);

// Each `Place *` of an identifier that is a key of `words`, or with NULL of every identifier.
GPtrArray *word_places_among(Arena *arena, const Source *source, GHashTable *words);

// Adds each identifier of the source to a set, interned.
void words_add_all(GHashTable *words, const Source *source);

// The number of single-letter changes between two names, ignoring case; above `limit` it is vague.
unsigned word_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                       unsigned limit);

// How far a name of this length may be from another and still pass for a misspelling.
static inline unsigned word_tolerance(size_t length) {
  return length < 4 ? 1 : length < 12 ? 2 : 3;
}

// The nearest of the NULL-ended `choices`, or NULL if none is near.
const char *word_nearest(const char *word, const char *const *choices);

#endif
