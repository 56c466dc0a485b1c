#include "survey/sketch.h"

#include "base/grams.h"
#include "base/word-finder.h"

#include <string.h>

enum { STRIDE = 2, HASH_BITS = 16, WORD_BITS = 64, BITS_PER_GRAM = 7, MOST_WORDS = 400 };

enum { BLOCK = 64 };

struct SketchQuery {
  GArray *hashes; // For each word and each place where it can start: its grams, and END.
};

static const uint32_t END = UINT32_MAX;

static inline uint16_t pair_at(const char *text) {
  uint16_t pair = 0;
  memcpy(&pair, text, sizeof pair);
  return pair | (uint16_t)CASE_BITS;
}

// Half of all runs have a space or a bracket, which lie below `-`, and no name does.
static inline uint16_t low_bytes(uint16_t pair) {
  return (uint16_t)(pair - '-' * 0x0101) & ~pair & 0x8080;
}

// It is 0 for a run that no name has. In 16 bits, any processor does eight at once.
static inline uint16_t hash_at(const char *text) {
  uint16_t first = pair_at(text);
  uint16_t second = pair_at(text + 2);
  uint16_t sum = (uint16_t)(first * 0x9E37U + second);
  uint16_t hash = (uint16_t)(sum * 0x79B1U) ^ (uint16_t)(sum * 0x79B1U >> 16);
  return (uint16_t)(low_bytes(first) | low_bytes(second)) ? 0 : hash;
}

// Only the low bits of a hash count, so one half can be laid over the other.
static uint32_t shrink(uint64_t *bits, uint32_t count, uint32_t set) {
  for (; count > 1 && count / 2 * WORD_BITS >= set * BITS_PER_GRAM; count /= 2)
    for (uint32_t i = 0; i < count / 2; i++)
      bits[i] |= bits[count / 2 + i];
  return count;
}

// Apart from the stores, the compiler does several grams at once.
static void mark_block(uint8_t *marks, uint16_t mask, const char *text) {
  uint16_t places[BLOCK];
  for (size_t i = 0; i < BLOCK; i++)
    places[i] = hash_at(text + i * STRIDE) & mask;
#pragma GCC unroll 8
  for (size_t i = 0; i < BLOCK; i++)
    marks[places[i]] = 1;
}

// Storing a byte is quicker than setting a bit, which must wait for the last one in its word.
uint32_t sketch_append(GByteArray *output, const char *text, size_t length) {
  uint32_t size = WORD_BITS;
  while (size < length / STRIDE && size < 1U << HASH_BITS)
    size *= 2;
  uint8_t *marks = g_malloc0(size);
  size_t done = 0;
  for (; done + (size_t)BLOCK * STRIDE + GRAM <= length; done += (size_t)BLOCK * STRIDE)
    mark_block(marks, (uint16_t)(size - 1), text + done);
  for (; done + GRAM <= length; done += STRIDE)
    marks[hash_at(text + done) & (size - 1)] = 1;
  uint32_t set = 0;
  uint64_t *bits = g_new(uint64_t, size / WORD_BITS);
  for (uint32_t at = 0; at < size; at += WORD_BITS) {
    bits[at / WORD_BITS] = bits_of_marks(marks + at);
    set += (uint32_t)__builtin_popcountll(bits[at / WORD_BITS]);
  }
  uint32_t count = set ? shrink(bits, size / WORD_BITS, set) : 0;
  g_byte_array_append(output, (const uint8_t *)bits, count * (guint)sizeof *bits);
  g_free(bits);
  g_free(marks);
  return count;
}

// The grams that start at `first`, and at each stride after it. Names differ more at their ends.
static bool add_run(GArray *hashes, const char *text, size_t first) {
  guint known = hashes->len;
  for (size_t at = strlen(text); at-- > 0;)
    if (at % STRIDE == first && strnlen(text + at, GRAM) == GRAM && hash_at(text + at))
      g_array_append_vals(hashes, &(uint32_t){hash_at(text + at)}, 1);
  g_array_append_val(hashes, END);
  return hashes->len > known + 1;
}

const SketchQuery *sketch_query_new(Arena *arena, const GPtrArray *words) {
  if (words->len > MOST_WORDS)
    return NULL;
  GArray *hashes =
      arena_own(arena, g_array_new(false, false, sizeof(uint32_t)), (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < words->len; i++)
    for (size_t start = 0; start < STRIDE; start++)
      if (!add_run(hashes, word_text(words->pdata[i]), start))
        return NULL;
  return ARENA_KEEP(arena, SketchQuery, hashes);
}

static inline bool has_hash(Sketch sketch, uint32_t hash) {
  return sketch.bits[hash / WORD_BITS & (sketch.count - 1)] >> hash % WORD_BITS & 1;
}

bool sketch_may_have(Sketch sketch, const SketchQuery *query) {
  const uint32_t *hash = (const uint32_t *)query->hashes->data;
  for (const uint32_t *last = hash + query->hashes->len; sketch.count && hash < last; hash++) {
    while (*hash != END && has_hash(sketch, *hash))
      hash++;
    if (*hash == END)
      return true;
    while (*hash != END)
      hash++;
  }
  return false;
}
