// In the manner of Wu and Manber: a window as long as the shortest word moves along the text, and
// its last two bytes say how far it may jump.

#include "base/word-finder.h"

#include "base/words.h"

#include <string.h>

enum { PAIRS = 1 << 16, LONGEST_WINDOW = 255, LANES = 4, CASE_BIT = 0x20 };

struct WordFinder {
  size_t window;
  uint8_t jump[PAIRS];
  GPtrArray *words_at[PAIRS]; // The words whose window ends with the pair.
};

// A window of one byte has no pair, so its byte stands for one.
static unsigned pair_ending(const WordFinder *finder, const char *last) {
  return (finder->window > 1 ? (unsigned)(uint8_t)last[-1] << 8 : 0) | (uint8_t)*last;
}

typedef struct {
  const char *text;
  WordVisitor visit;
  void *context;
} Visit;

const char *word_loosen(const char *text) {
  g_autofree char *word = g_strconcat("\1", text, NULL);
  return intern_string(word);
}

static void compare_words(Visit *visit, const GPtrArray *words, size_t start) {
  const char *text = visit->text;
  EACH(const char, word, words) {
    const char *own = word_text(word);
    if ((*own | CASE_BIT) != (text[start] | CASE_BIT))
      continue;
    size_t length = strlen(own);
    if (word_is_loose(word)
            ? !g_ascii_strncasecmp(text + start, own, length)
            : !strncmp(text + start, own, length) && word_stands_alone(text, start, length))
      visit->visit(word, start, visit->context);
  }
}

// From the last byte of one window to that of the next.
static inline size_t advance(Visit *visit, const WordFinder *finder, size_t last) {
  unsigned pair = pair_ending(finder, visit->text + last);
  if (G_LIKELY(finder->jump[pair]))
    return last + finder->jump[pair];
  compare_words(visit, finder->words_at[pair], last + 1 - finder->window);
  return last + 1;
}

// Each jump waits for the one before it, so several parts of the text are walked in step.
void word_finder_each(const WordFinder *finder, const char *text, size_t length, WordVisitor show,
                      void *context) {
  Visit visit = {text, show, context};
  size_t last[LANES];
  size_t end[LANES];
  bool all_go_on = true;
  for (size_t lane = 0; lane < LANES; lane++) {
    last[lane] = MAX(length * lane / LANES, finder->window - 1);
    end[lane] = length * (lane + 1) / LANES;
    all_go_on &= last[lane] < end[lane];
  }
  while (all_go_on)
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) {
      last[lane] = advance(&visit, finder, last[lane]);
      all_go_on &= last[lane] < end[lane];
    }
  for (size_t lane = 0; lane < LANES; lane++)
    while (last[lane] < end[lane])
      last[lane] = advance(&visit, finder, last[lane]);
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

// `flips` says which bytes of each pair are taken in their other case.
static void add_word(Arena *arena, WordFinder *finder, const char *word, unsigned flips) {
  const char *text = word_text(word);
  for (size_t last = finder->window > 1; last < finder->window; last++) {
    uint8_t *jump = &finder->jump[pair_ending(finder, text + last) ^ flips];
    *jump = (uint8_t)MIN(*jump, finder->window - 1 - last);
  }
  GPtrArray **ending = &finder->words_at[pair_ending(finder, text + finder->window - 1) ^ flips];
  *ending = *ending ? *ending : arena_list(arena);
  g_ptr_array_add(*ending, (char *)word);
}

WordFinder *word_finder_new(Arena *arena, const GPtrArray *words, guint first) {
  static const unsigned flips[] = {0, CASE_BIT, CASE_BIT << 8, CASE_BIT << 8 | CASE_BIT};
  WordFinder *finder = ARENA_NEW(arena, WordFinder);
  finder->window = LONGEST_WINDOW;
  for (guint i = first; i < words->len; i++)
    finder->window = MIN(finder->window, strlen(word_text(words->pdata[i])));
  memset(finder->jump, (int)MAX(finder->window - 1, 1), sizeof finder->jump);
  for (guint i = first; i < words->len; i++) {
    const char *word = words->pdata[i];
    for (size_t j = 0; j < (word_is_loose(word) ? G_N_ELEMENTS(flips) : 1); j++)
      add_word(arena, finder, word, flips[j]);
  }
  return finder;
}
