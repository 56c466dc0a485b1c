#include "survey/sketch.h"

#include "base/word-finder.h"

#include <string.h>

enum { GRAM = 4, HASH_BITS = 20, WORD_BITS = 64, BITS_PER_GRAM = 3, MOST_WORDS = 600 };

struct SketchQuery {
  GArray *hashes; // Those of each word, and then END.
};

static const uint32_t END = UINT32_MAX;

static inline uint32_t gram_at(const char *text) {
  uint32_t gram = 0;
  memcpy(&gram, text, GRAM);
  return gram | 0x20202020;
}

// Half of all runs have a space or a bracket, which lie below `-`, and no name does.
static inline bool may_be_in_name(uint32_t gram) {
  return !((gram - '-' * 0x01010101U) & ~gram & 0x80808080);
}

static inline uint32_t hash_of(uint32_t gram) { return gram * 0x9E3779B1U >> (32 - HASH_BITS); }

// Only the low bits of a hash count, so one half can be laid over the other.
static uint32_t shrink(uint64_t *bits, uint32_t count) {
  uint32_t set = 0;
  for (uint32_t i = 0; i < count; i++)
    set += (uint32_t)__builtin_popcountll(bits[i]);
  for (; count > 1 && count / 2 * WORD_BITS >= set * BITS_PER_GRAM; count /= 2)
    for (uint32_t i = 0; i < count / 2; i++)
      bits[i] |= bits[count / 2 + i];
  return set ? count : 0;
}

uint32_t sketch_append(GByteArray *output, const char *text, size_t length) {
  uint32_t count = 1;
  while ((size_t)count * WORD_BITS < length && count * WORD_BITS < 1U << HASH_BITS)
    count *= 2;
  g_autofree uint64_t *bits = g_new0(uint64_t, count);
  uint32_t mask = count - 1;
  for (size_t at = 0; at + GRAM <= length; at++) {
    uint32_t gram = gram_at(text + at);
    uint32_t hash = hash_of(gram);
    bits[hash / WORD_BITS & mask] |= (uint64_t)may_be_in_name(gram) << hash % WORD_BITS;
  }
  count = shrink(bits, count);
  g_byte_array_append(output, (const uint8_t *)bits, count * (guint)sizeof *bits);
  return count;
}

const SketchQuery *sketch_query_new(Arena *arena, const GPtrArray *words, guint first) {
  if (words->len - first > MOST_WORDS)
    return NULL;
  GArray *hashes =
      arena_own(arena, g_array_new(false, false, sizeof(uint32_t)), (GDestroyNotify)g_array_unref);
  for (guint i = first; i < words->len; i++) {
    const char *text = word_text(words->pdata[i]);
    guint known = hashes->len;
    // Names differ more at their ends.
    for (size_t end = strlen(text); end >= GRAM; end--) {
      uint32_t gram = gram_at(text + end - GRAM);
      if (may_be_in_name(gram))
        g_array_append_vals(hashes, &(uint32_t){hash_of(gram)}, 1);
    }
    if (hashes->len == known)
      return NULL;
    g_array_append_val(hashes, END);
  }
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
