// Four bytes, without their case, are looked up in a table of those that the words have. If the
// shortest word has 12 bytes, every ninth place is enough: one of them lies within each match.
// Short words that must stand alone would shorten that stride. They have a pass of their own, which
// looks up each word of the text by its first eight characters. What is shorter than a gram and may
// stand anywhere, like `<=`, is looked up by pairs.

#include "base/word-finder.h"

#include "base/grams.h"
#include "base/words.h"

#include <string.h>

enum { SLOTS = 1 << 16, LONGEST_STRIDE = 16, HEAD = 8, BLOCK = 64 };

typedef struct Candidate {
  const char *word;
  uint32_t length, offset; // Of its text, and of the gram in that.
  uint32_t gram;
  uint32_t count; // With those that follow.
  const struct Candidate *next;
} Candidate;

typedef struct {
  uint8_t tags[SLOTS]; // A bit for each gram of a slot. Small enough for the processor's cache.
  const Candidate *candidates[SLOTS];
} Table;

struct WordFinder {
  size_t stride;
  Table *by_gram, *by_head, *by_pair; // NULL if no word needs it.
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

static inline unsigned tag_of(uint32_t gram) { return 1U << (gram_hash(gram) >> 13 & 7); }

// It stands for up to HEAD bytes, the first lowest.
static inline uint32_t gram_of_head(uint64_t bytes) {
  return (uint32_t)(bytes * 0x9E3779B97F4A7C15U >> 32);
}

static uint32_t head_at(const char *text) {
  uint64_t bytes = 0;
  for (int i = 0; i < HEAD && is_word_char(text[i]); i++)
    bytes |= (uint64_t)(uint8_t)text[i] << 8 * i;
  return gram_of_head(bytes);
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

static inline void try_gram(const Table *table, const Visit *search, size_t at, uint32_t gram) {
  if (G_UNLIKELY(table->tags[slot_of(gram)] & tag_of(gram)))
    compare_words(search, table->candidates[slot_of(gram)], at, gram);
}

// Hits are first marked, as no branch on them could be predicted.
static void find_by_grams(const WordFinder *finder, const Visit *search) {
  const Table *grams = finder->by_gram;
  const char *text = search->text;
  size_t stride = finder->stride;
  size_t at = 0;
  for (; at + BLOCK * stride + GRAM <= search->length; at += BLOCK * stride) {
    uint8_t marks[BLOCK];
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i++)
      marks[i] = grams->tags[slot_of(gram_at(text + at + i * stride))] != 0;
    for (uint64_t hits = bits_of_marks(marks); hits; hits &= hits - 1) {
      size_t hit = at + (size_t)__builtin_ctzll(hits) * stride;
      try_gram(grams, search, hit, gram_at(text + hit));
    }
  }
  for (; at + GRAM <= search->length; at += stride)
    try_gram(grams, search, at, gram_at(text + at));
}

static inline uint8_t is_word_byte(uint8_t byte) {
  return ((uint8_t)((byte | CASE_BIT) - 'a') < 26) | ((uint8_t)(byte - '0') < 10) | (byte == '_');
}

// These two give a bit for each place of a block. They have no branch, so the compiler does many
// places at once.
static inline uint64_t word_bytes_in(const uint8_t *text) {
  uint8_t marks[BLOCK];
  for (int i = 0; i < BLOCK; i++)
    marks[i] = is_word_byte(text[i]);
  return bits_of_marks(marks);
}

static inline uint64_t backslashes_in(const uint8_t *text) {
  uint8_t marks[BLOCK];
  uint8_t any = 0;
  for (int i = 0; i < BLOCK; i++)
    any |= marks[i] = text[i] == '\\';
  return any ? bits_of_marks(marks) : 0;
}

// Tries each word that starts in the block at `at`, also after `\t`.
static inline void try_block(const Table *heads, const Visit *search, size_t at, uint64_t words,
                             uint64_t next_words) {
  const uint8_t *text = (const uint8_t *)search->text + at;
  uint64_t starts = words & (~(words << 1 | is_word_byte(text[-1])) | backslashes_in(text - 2));
  for (; starts; starts &= starts - 1) {
    int start = __builtin_ctzll(starts);
    uint64_t ahead = words >> start | next_words << 1 << (BLOCK - 1 - start);
    int length = __builtin_ctzll(~ahead | 1U << HEAD);
    uint64_t bytes = 0;
    memcpy(&bytes, text + start, HEAD);
    try_gram(heads, search, at + (size_t)start,
             gram_of_head(GUINT64_FROM_LE(bytes) & UINT64_MAX >> 8 * (HEAD - length)));
  }
}

static void find_by_heads(const Table *heads, const Visit *search) {
  const uint8_t *text = (const uint8_t *)search->text;
  size_t at = 0;
  for (; at < MIN(search->length, 2); at++)
    try_gram(heads, search, at, head_at(search->text + at));
  uint64_t words = at + BLOCK <= search->length ? word_bytes_in(text + at) : 0;
  for (; at + BLOCK + BLOCK <= search->length; at += BLOCK) {
    uint64_t next_words = word_bytes_in(text + at + BLOCK);
    try_block(heads, search, at, words, next_words);
    words = next_words;
  }
  for (; at < search->length; at++)
    if (!is_word_byte(text[at - 1]) || text[at - 2] == '\\')
      try_gram(heads, search, at, head_at(search->text + at));
}

void word_finder_each(const WordFinder *finder, const char *text, size_t length, WordVisitor visit,
                      void *context) {
  Visit search = {text, length, visit, context};
  if (finder->by_gram)
    find_by_grams(finder, &search);
  if (finder->by_head)
    find_by_heads(finder->by_head, &search);
  for (size_t at = 0; finder->by_pair && at < length; at++) {
    unsigned pair = pair_of((uint8_t)text[at], (uint8_t)text[at + 1]);
    if (G_UNLIKELY(finder->by_pair->tags[pair]))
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
  (*table)->tags[slot] |= (uint8_t)tag_of(candidate.gram);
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
    longest = head_offset(words->pdata[i], GRAM) >= 0 ? HEAD : longest;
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
      candidate.gram = head_at(text + head);
      add_candidate(arena, &finder->by_head, slot_of(candidate.gram), candidate);
    } else if (candidate.length >= GRAM) {
      add_long_word(arena, finder, candidate);
    } else {
      add_short_word(arena, finder, candidate);
    }
  }
  return finder;
}
