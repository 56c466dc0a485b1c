#include "base/words.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 255 };

size_t word_length(const char *text) {
  size_t length = 0;
  while (is_word_char(text[length]))
    length++;
  return length;
}

bool is_word(const char *text) { return *text && !text[word_length(text)]; }

bool word_stands_alone(const char *text, size_t offset, size_t length) {
  const char *first = text + offset;
  if (is_word_char(first[length - 1]) && is_word_char(first[length]))
    return false;
  if (offset == 0 || !is_word_char(first[0]) || !is_word_char(first[-1]))
    return true;
  return offset >= 2 && first[-2] == '\\' && (first[-1] == 't' || first[-1] == 'n');
}

GPtrArray *word_places(Arena *arena, Place range, const char *word) {
  GPtrArray *places = arena_list(arena);
  const char *text = range.source->text;
  const char *end = text + place_end(range);
  size_t length = strlen(word);
  for (const char *at = place_text(range); (at = memmem(at, (size_t)(end - at), word, length));
       at++) {
    Place place = {range.source, (uint32_t)(at - text), (uint32_t)length};
    if (word_stands_alone(text, place.offset, length))
      g_ptr_array_add(places, place_keep(arena, place));
  }
  return places;
}

GHashTable *words_set(Arena *arena, const GPtrArray *words) {
  GHashTable *set = arena_string_table(arena);
  EACH(char, word, words)
    g_hash_table_add(set, word);
  return set;
}

GPtrArray *word_places_among(Arena *arena, const Source *source, GHashTable *words) {
  GPtrArray *places = arena_list(arena);
  g_autoptr(GString) word = g_string_new("");
  for (uint32_t start = 0, end = 0; end < source->length; start = ++end) {
    while (is_word_char(source->text[end]))
      end++;
    g_string_append_len(g_string_truncate(word, 0), source->text + start, end - start);
    if (end > start && (!words || g_hash_table_contains(words, word->str)))
      g_ptr_array_add(places, place_keep(arena, place_between(source, start, end)));
    if (words && end > start + 1 && start && source->text[start - 1] == '\\' &&
        word_stands_alone(source->text, start + 1, end - start - 1) &&
        g_hash_table_contains(words, word->str + 1))
      g_ptr_array_add(places, place_keep(arena, place_between(source, start + 1, end)));
  }
  return places;
}

void words_add_all(GHashTable *words, const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const Place, word, word_places_among(scratch, source, NULL))
    g_hash_table_add(words, (char *)place_intern(*word));
}

unsigned word_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                       unsigned limit) {
  if (b_length > LONGEST_NAME || a_length > b_length + limit || b_length > a_length + limit)
    return limit + 1;
  unsigned row[LONGEST_NAME + 1];
  for (unsigned j = 0; j <= b_length; j++)
    row[j] = j;
  for (size_t i = 0; i < a_length; i++) {
    unsigned diagonal = row[0]++;
    unsigned best = row[0];
    for (size_t j = 1; j <= b_length; j++) {
      unsigned change = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j - 1]));
      diagonal = row[j];
      row[j] = MIN(change, MIN(row[j], row[j - 1]) + 1);
      best = MIN(best, row[j]);
    }
    if (best > limit)
      return best;
  }
  return row[b_length];
}

const char *word_nearest(const char *word, const char *const *choices) {
  const char *nearest = NULL;
  unsigned best = word_tolerance(strlen(word)) + 1;
  for (; *choices; choices++) {
    unsigned distance = word_distance(word, strlen(word), *choices, strlen(*choices), best);
    if (distance < best) {
      best = distance;
      nearest = *choices;
    }
  }
  return nearest;
}

Place word_around(Place place) {
  const char *text = place.source->text;
  uint32_t start = place.offset;
  while (start > 0 && is_word_char(text[start - 1]))
    start--;
  return (Place){place.source, start, (uint32_t)word_length(text + start)};
}

int word_number(const char *text) {
  size_t length = strspn(text, G_CSET_DIGITS);
  return length && length <= 9 && !text[length] ? (int)strtol(text, NULL, 10) : -1;
}
