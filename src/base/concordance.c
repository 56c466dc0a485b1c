#include "base/concordance.h"

#include "base/words.h"

#include <string.h>

// Sorting a file's words costs about as much as so many searches.
enum { SEARCHES_BEFORE_SORTING = 32 };

typedef struct {
  unsigned searches;
  GArray *words; // Each is a hash in its high half and an offset in its low one; in order.
  Tokens asides; // The comments and the strings.
} FileWords;

struct Concordance {
  Arena *arena;
  GHashTable *files;
};

Concordance *concordance_new(Arena *arena) {
  return ARENA_KEEP(arena, Concordance, arena, arena_table(arena));
}

static FileWords *words_of(Concordance *concordance, const Source *source) {
  FileWords *file = g_hash_table_lookup(concordance->files, source);
  if (!file)
    g_hash_table_insert(concordance->files, (Source *)source,
                        file = ARENA_NEW(concordance->arena, FileWords));
  return file;
}

static uint64_t entry_for(const char *text, size_t length, uint32_t offset) {
  uint32_t hash = 0;
  for (size_t i = 0; i < length; i++)
    hash = hash * 131 + (uint8_t)text[i];
  return (uint64_t)hash << 32 | offset;
}

static int compare_entries(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

static GArray *sort_words(Arena *arena, const Source *source) {
  GArray *words =
      arena_own(arena, g_array_new(false, false, sizeof(uint64_t)), (GDestroyNotify)g_array_unref);
  const char *text = source->text;
  for (uint32_t start = 0, end = 0; end < source->length; start = ++end) {
    while (is_word_char(text[end]))
      end++;
    // A word may also start after the letter of an escape, as in "\tadd".
    for (uint32_t at = start; at < MIN(end, start + 2); at++)
      if (word_stands_alone(text, at, end - at))
        g_array_append_vals(words, &(uint64_t){entry_for(text + at, end - at, at)}, 1);
  }
  g_array_sort(words, compare_entries);
  return words;
}

static bool has_only_word_chars(const char *word) {
  while (is_word_char(*word))
    word++;
  return !*word;
}

GPtrArray *concordance_places(Concordance *concordance, Arena *arena, const Source *source,
                              const char *word) {
  FileWords *file = words_of(concordance, source);
  if (++file->searches <= SEARCHES_BEFORE_SORTING || !has_only_word_chars(word))
    return word_places(arena, source_whole(source), word);
  if (!file->words)
    file->words = sort_words(concordance->arena, source);
  const uint64_t *entries = (const uint64_t *)file->words->data;
  uint32_t length = (uint32_t)strlen(word);
  uint64_t first = entry_for(word, length, 0);
  guint low = 0;
  for (guint high = file->words->len; low < high;) {
    guint middle = low + (high - low) / 2;
    if (entries[middle] < first)
      low = middle + 1;
    else
      high = middle;
  }
  GPtrArray *places = arena_list(arena);
  for (; low < file->words->len && entries[low] >> 32 == first >> 32; low++) {
    Place place = {source, (uint32_t)entries[low], length};
    if (place_is(place, word) && !is_word_char(source->text[place_end(place)]))
      g_ptr_array_add(places, place_keep(arena, place));
  }
  return places;
}

static Tokens find_asides(Arena *arena, const Source *source, Language language) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens all = tokens_of(scratch, source, language);
  Token *asides = ARENA_ARRAY(scratch, Token, (size_t)all.count);
  int count = 0;
  for (int i = 0; i < all.count; i++)
    if (all.items[i].kind == TOKEN_COMMENT || all.items[i].kind == TOKEN_STRING)
      asides[count++] = all.items[i];
  return (Tokens){arena_copy(arena, asides, (size_t)count * sizeof(Token)), count};
}

TokenKind concordance_setting(Concordance *concordance, Place place, Language language) {
  FileWords *file = words_of(concordance, place.source);
  if (!file->asides.items)
    file->asides = find_asides(concordance->arena, place.source, language);
  int index = tokens_index_at(file->asides, place.offset);
  return index >= 0 && place.offset < place_end(file->asides.items[index].place)
             ? file->asides.items[index].kind
             : TOKEN_WORD;
}
