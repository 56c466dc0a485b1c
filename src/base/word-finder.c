// Four bytes, without their case, are looked up in a table of those that the words have. If the
// shortest word has 12 bytes, every ninth place is enough: one of them lies within each match.
// Short words that must stand alone would shorten that stride. They have a pass of their own, which
// looks up the first three characters of each word of the text. What is shorter than a gram and may
// stand anywhere, like `<=`, is looked up by pairs.

#include "base/word-finder.h"

#include "base/grams.h"
#include "base/words.h"

#include <string.h>

enum { SLOTS = 1 << 16, LONGEST_STRIDE = 16, LONGEST_BY_HEAD = 8, BLOCK = 64, BATCH = 1024 };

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
  Table *by_gram, *by_head, *by_pair; // NULL if no word needs it.
  uint8_t word_chars[UINT8_MAX + 1];  // 0 for any other.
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

static inline unsigned slot_of(uint32_t gram) { return gram_hash(gram) >> 16; }

static inline uint32_t head_at(const WordFinder *finder, const char *text) {
  uint32_t second = finder->word_chars[(uint8_t)text[1]];
  return (uint8_t)text[0] | second << 8 |
         (uint32_t)finder->word_chars[(uint8_t)text[1 + (second != 0)]] << 16;
}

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

// Hits are first collected without a branch, as none could be predicted.
static void find_by_grams(const WordFinder *finder, const Visit *search) {
  const Table *grams = finder->by_gram;
  const char *text = search->text;
  size_t stride = finder->stride;
  size_t hits[BATCH + 1] = {0};
  for (size_t at = 0; at + GRAM <= search->length;) {
    size_t count = 0;
    size_t end = MIN(at + BATCH * stride, search->length - GRAM + 1);
#pragma GCC unroll 4
    for (; at < end; at += stride) {
      hits[count] = at;
      count += grams->is_used[slot_of(gram_at(text + at))];
    }
    for (size_t i = 0; i < count; i++) {
      uint32_t gram = gram_at(text + hits[i]);
      compare_words(search, grams->candidates[slot_of(gram)], hits[i], gram);
    }
  }
}

static inline void try_head(const WordFinder *finder, const Visit *search, size_t at) {
  uint32_t head = head_at(finder, search->text + at);
  if (G_UNLIKELY(finder->by_head->is_used[slot_of(head)]))
    compare_words(search, finder->by_head->candidates[slot_of(head)], at, head);
}

static inline uint8_t is_word_byte(uint8_t byte) {
  return ((uint8_t)((byte | CASE_BIT) - 'a') < 26) | ((uint8_t)(byte - '0') < 10) | (byte == '_');
}

// A bit for each place of a block where a word may start, also after `\t`. It has no branch, so the
// compiler does many places at once.
static uint64_t starts_in(const uint8_t *text) {
  uint8_t marks[BLOCK];
  for (int i = 0; i < BLOCK; i++)
    marks[i] = is_word_byte(text[i]) & ((is_word_byte(text[i - 1]) ^ 1) | (text[i - 2] == '\\'));
  return bits_of_marks(marks);
}

static void find_by_heads(const WordFinder *finder, const Visit *search) {
  size_t at = 0;
  for (; at < MIN(search->length, 2); at++)
    try_head(finder, search, at);
  for (; at + BLOCK <= search->length; at += BLOCK)
    for (uint64_t starts = starts_in((const uint8_t *)search->text + at); starts;
         starts &= starts - 1)
      try_head(finder, search, at + (size_t)__builtin_ctzll(starts));
  for (; at < search->length; at++)
    try_head(finder, search, at);
}

void word_finder_each(const WordFinder *finder, const char *text, size_t length, WordVisitor visit,
                      void *context) {
  Visit search = {text, length, visit, context};
  if (finder->by_gram)
    find_by_grams(finder, &search);
  if (finder->by_head)
    find_by_heads(finder, &search);
  for (size_t at = 0; finder->by_pair && at < length; at++) {
    unsigned pair = pair_of((uint8_t)text[at], (uint8_t)text[at + 1]);
    if (G_UNLIKELY(finder->by_pair->is_used[pair]))
      compare_words(&search, finder->by_pair->candidates[pair], at, 0);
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
  return !own || g_ascii_tolower(own) == g_ascii_tolower((char)byte);
}

static void add_short_word(Arena *arena, WordFinder *finder, Candidate candidate) {
  for (unsigned first = 1; first <= UINT8_MAX; first++)
    for (unsigned second = 0; second <= UINT8_MAX && may_be(candidate.word, 0, first); second++)
      if (may_be(candidate.word, 1, second))
        add_candidate(arena, &finder->by_pair, pair_of(first, second), candidate);
}

// The offset of a word's first word character, if it is to be found by that; else -1.
static int head_offset(const char *word, size_t longest) {
  size_t length = strlen(word);
  for (size_t at = 0; !word_is_loose(word) && length <= longest && at < length; at++)
    if (is_word_char(word[at]))
      return (int)at;
  return -1;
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
  // The pass by heads costs more than a stride of two, but once it is needed it may as well do
  // more.
  size_t longest = 0;
  for (guint i = first; i < words->len; i++)
    longest = head_offset(words->pdata[i], GRAM) >= 0 ? LONGEST_BY_HEAD : longest;
  for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
    finder->word_chars[byte] = is_word_byte((uint8_t)byte) ? (uint8_t)byte : 0;
  for (guint i = first; i < words->len; i++) {
    size_t length = strlen(word_text(words->pdata[i]));
    if (length >= GRAM && head_offset(words->pdata[i], longest) < 0)
      finder->stride = MIN(finder->stride, length - GRAM + 1);
  }
  for (guint i = first; i < words->len; i++) {
    const char *text = word_text(words->pdata[i]);
    Candidate candidate = {.word = words->pdata[i], .length = (uint32_t)strlen(text)};
    int head = head_offset(candidate.word, longest);
    if (head >= 0) {
      candidate.offset = (uint32_t)head;
      candidate.gram = head_at(finder, text + head);
      add_candidate(arena, &finder->by_head, slot_of(candidate.gram), candidate);
    } else if (candidate.length >= GRAM) {
      add_long_word(arena, finder, candidate);
    } else {
      add_short_word(arena, finder, candidate);
    }
  }
  return finder;
}
