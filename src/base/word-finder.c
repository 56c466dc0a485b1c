// Four bytes, without their case, are looked up in a table of those that the words have. If the
// shortest word has 12 bytes, every ninth place is enough: one of them lies within each match.
// Words of under four bytes have a pass of their own, by pairs.

#include "base/word-finder.h"

#include "base/words.h"

#include <string.h>

enum { GRAM = 4, SLOTS = 1 << 16, LONGEST_STRIDE = 16, CASE_BIT = 0x20 };

typedef struct Candidate {
  const char *word;
  uint32_t length, offset; // Of its text, and of the gram in that.
  uint32_t gram;
  uint32_t count; // With those that follow.
  const struct Candidate *next;
} Candidate;

typedef struct {
  bool is_used[SLOTS]; // Small enough for the processor's cache.
  const Candidate *candidates[SLOTS];
} Table;

struct WordFinder {
  size_t stride;
  Table *by_gram, *by_pair; // NULL if no word needs it.
};

typedef struct {
  const char *text;
  size_t length;
  WordVisitor visit;
  void *context;
} Visit;

const char *word_loosen(const char *text) {
  g_autofree char *word = g_strconcat("\1", text, NULL);
  return intern_string(word);
}

static inline uint32_t gram_at(const char *text) {
  uint32_t gram = 0;
  memcpy(&gram, text, GRAM);
  return gram | CASE_BIT * 0x01010101U;
}

static inline unsigned slot_of(uint32_t gram) { return gram * 0x9E3779B1U >> 16; }

static inline unsigned pair_of(unsigned first, unsigned second) {
  return (uint8_t)first | (unsigned)(uint8_t)second << 8;
}

static void compare_words(const Visit *visit, const Candidate *each, size_t at, uint32_t gram) {
  for (; each; each = each->next) {
    size_t start = at - each->offset;
    if (each->gram != gram || at < each->offset || start + each->length > visit->length)
      continue;
    const char *own = word_text(each->word);
    if (word_is_loose(each->word) ? !g_ascii_strncasecmp(visit->text + start, own, each->length)
                                  : !memcmp(visit->text + start, own, each->length) &&
                                        word_stands_alone(visit->text, start, each->length))
      visit->visit(each->word, start, visit->context);
  }
}

void word_finder_each(const WordFinder *finder, const char *text, size_t length, WordVisitor visit,
                      void *context) {
  Visit search = {text, length, visit, context};
  const Table *grams = finder->by_gram;
  const Table *pairs = finder->by_pair;
  size_t stride = finder->stride;
  if (grams)
    for (size_t at = 0; at + GRAM <= length; at += stride) {
      uint32_t gram = gram_at(text + at);
      if (G_UNLIKELY(grams->is_used[slot_of(gram)]))
        compare_words(&search, grams->candidates[slot_of(gram)], at, gram);
    }
  if (pairs)
    for (size_t at = 0; at < length; at++) {
      unsigned pair = pair_of((uint8_t)text[at], (uint8_t)text[at + 1]);
      if (G_UNLIKELY(pairs->is_used[pair]))
        compare_words(&search, pairs->candidates[pair], at, 0);
    }
}

static void add_found(const char *word, size_t offset, void *context) {
  (void)offset;
  GHashTable **seen = context;
  *seen = *seen ? *seen : g_hash_table_new(NULL, NULL);
  g_hash_table_add(*seen, (char *)word);
}

GHashTable *word_finder_run(const WordFinder *finder, const char *text, size_t length) {
  GHashTable *seen = NULL;
  word_finder_each(finder, text, length, add_found, &seen);
  return seen;
}

static void add_candidate(Arena *arena, Table **table, unsigned slot, Candidate candidate) {
  *table = *table ? *table : ARENA_NEW(arena, Table);
  candidate.next = (*table)->candidates[slot];
  candidate.count = 1 + (candidate.next ? candidate.next->count : 0);
  (*table)->candidates[slot] = arena_copy(arena, &candidate, sizeof candidate);
  (*table)->is_used[slot] = true;
}

static bool may_be(const char *word, size_t index, unsigned byte) {
  char own = word_text(word)[index];
  if (word_is_loose(word))
    return !own || g_ascii_tolower(own) == g_ascii_tolower((char)byte);
  return own ? own == (char)byte : !is_word_char((char)byte);
}

static void add_short_word(Arena *arena, WordFinder *finder, Candidate candidate) {
  for (unsigned first = 1; first <= UINT8_MAX; first++)
    for (unsigned second = 0; second <= UINT8_MAX && may_be(candidate.word, 0, first); second++)
      if (may_be(candidate.word, 1, second))
        add_candidate(arena, &finder->by_pair, pair_of(first, second), candidate);
}

static uint32_t rivals_at(const WordFinder *finder, const char *text) {
  const Candidate *first =
      finder->by_gram ? finder->by_gram->candidates[slot_of(gram_at(text))] : NULL;
  return first ? first->count : 0;
}

// Any `stride` grams in a row will do. The names of one family share their first or their last.
static void add_long_word(Arena *arena, WordFinder *finder, Candidate candidate) {
  const char *text = word_text(candidate.word);
  uint32_t fewest = UINT32_MAX;
  for (uint32_t start = 0; start + finder->stride + GRAM - 1 <= candidate.length; start++) {
    uint32_t rivals = 0;
    for (size_t i = 0; i < finder->stride; i++)
      rivals += rivals_at(finder, text + start + i);
    candidate.offset = rivals <= fewest ? start : candidate.offset;
    fewest = MIN(fewest, rivals);
  }
  for (size_t i = 0; i < finder->stride; i++, candidate.offset++) {
    candidate.gram = gram_at(text + candidate.offset);
    add_candidate(arena, &finder->by_gram, slot_of(candidate.gram), candidate);
  }
}

WordFinder *word_finder_new(Arena *arena, const GPtrArray *words, guint first) {
  WordFinder *finder = ARENA_KEEP(arena, WordFinder, .stride = LONGEST_STRIDE);
  for (guint i = first; i < words->len; i++) {
    size_t length = strlen(word_text(words->pdata[i]));
    if (length >= GRAM)
      finder->stride = MIN(finder->stride, length - GRAM + 1);
  }
  for (guint i = first; i < words->len; i++) {
    const char *text = word_text(words->pdata[i]);
    Candidate candidate = {.word = words->pdata[i], .length = (uint32_t)strlen(text)};
    if (candidate.length < GRAM)
      add_short_word(arena, finder, candidate);
    else
      add_long_word(arena, finder, candidate);
  }
  return finder;
}
