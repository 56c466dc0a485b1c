// The quick ways to find a word, each against the plain way.

#include "base/concordance.h"
#include "base/disk-cache.h"
#include "base/llvm-regex.h"
#include "base/patterns.h"
#include "base/scratch.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "links/instregex.h"
#include "survey/sketch.h"
#include "system/system.h"

#include <string.h>

enum { ROUNDS = 300, WORDS = 12 };

static char *random_text(Arena *arena, const char *letters, int length) {
  char *text = arena_alloc(arena, (size_t)length + 1);
  for (int i = 0; i < length; i++)
    text[i] = letters[g_test_rand_int_range(0, (int)strlen(letters))];
  return text;
}

static const Source *random_source(Arena *arena) {
  const char *text = random_text(arena, "aabtA_1 \n\\", g_test_rand_int_range(1, 2000));
  return source_new(arena, "Text.td", text, strlen(text));
}

static const char *random_word(Arena *arena, int shortest) {
  return intern_string(
      random_text(arena, "aaaabbtttAA_1 ", g_test_rand_int_range(shortest, shortest + 3)));
}

static guint count_plainly(Arena *arena, const Source *source, const char *word) {
  if (!word_is_loose(word))
    return word_places(arena, source_whole(source), word)->len;
  guint count = 0;
  for (const char *at = source->text; (at = strcasestr(at, word_text(word))); at++)
    count++;
  return count;
}

static void count_found(const char *word, size_t offset, void *found) {
  (void)offset;
  g_ptr_array_add(found, (char *)word);
}

static void finder_finds_each_place_once(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Arena) arena = arena_new();
    const Source *source = random_source(arena);
    GPtrArray *words = arena_list(arena);
    guint expected = 0;
    for (int i = 0; i < WORDS; i++) {
      const char *word = random_word(arena, 1 + round % 6);
      word = i % 2 ? word_loosen(word) : word;
      expected += list_add_once(words, word) ? count_plainly(arena, source, word) : 0;
    }
    GPtrArray *found = arena_list(arena);
    word_finder_each(word_finder_new(arena, words, 0), source->text, source->length, count_found,
                     found);
    g_assert_cmpuint(found->len, ==, expected);
  }
}

static bool sketch_admits(Arena *arena, const Source *source, const char *word) {
  g_autoptr(GByteArray) bits = g_byte_array_new();
  uint32_t count = sketch_append(bits, source->text, source->length);
  GPtrArray *words = arena_list(arena);
  g_ptr_array_add(words, (char *)word);
  const SketchQuery *query = sketch_query_new(arena, words);
  return !query || sketch_may_have((Sketch){(const uint64_t *)bits->data, count}, query);
}

static void sketch_rules_out_only_what_is_absent(void) {
  int ruled_out = 0;
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Arena) arena = arena_new();
    const Source *source = random_source(arena);
    for (int i = 0; i < WORDS; i++) {
      const char *part = source->text + g_test_rand_int_range(0, (int)source->length);
      char *word = arena_take(arena, g_ascii_strup(part, g_test_rand_int_range(1, 12)));
      g_assert_true(sketch_admits(arena, source, word_loosen(word)));
    }
    ruled_out += !sketch_admits(arena, source, "FeatureSpool");
  }
  g_assert_cmpint(ruled_out, >, ROUNDS * 9 / 10);
}

static void concordance_agrees_with_a_search(void) {
  for (int round = 0; round < ROUNDS / 10; round++) {
    g_autoptr(Arena) arena = arena_new();
    const Source *source = random_source(arena);
    Concordance *concordance = concordance_new(arena);
    for (int i = 0; i < ROUNDS; i++) {
      const char *word = random_word(arena, 1);
      g_assert_cmpuint(concordance_places(concordance, arena, source, word)->len, ==,
                       count_plainly(arena, source, word));
    }
  }
}

static void globs_match_as_in_glib(void) {
  g_autoptr(Arena) arena = arena_new();
  for (int round = 0; round < ROUNDS * 100; round++) {
    const char *glob = random_text(arena, "ab/*?", g_test_rand_int_range(0, 6));
    const char *text = random_text(arena, "ab/", g_test_rand_int_range(0, 8));
    g_assert_cmpint(glob_matches(glob, text), ==, g_pattern_match_simple(glob, text));
  }
}

static void instregex_picks_what_its_regex_does(void) {
  int picked = 0;
  for (int round = 0; round < ROUNDS * 30; round++) {
    g_autoptr(Arena) arena = arena_new();
    const char *pattern = random_text(arena, "aaabbb()()|?*[]\\", g_test_rand_int_range(1, 8));
    g_autoptr(GRegex) regex = llvm_regex_compile_instregex(pattern);
    Instregex *quick = instregex_new(arena, pattern);
    for (int i = 0; regex && i < WORDS; i++) {
      const char *name = random_text(arena, "ab", g_test_rand_int_range(1, 6));
      bool picks = g_regex_match(regex, name, 0, NULL);
      if (instregex_picks(quick, name) != picks)
        g_error("'%s' on '%s'", pattern, name);
      picked += picks;
    }
  }
  g_assert_cmpint(picked, >, ROUNDS);
}

static bool has_entry(DiskCache *cache, const char *key) {
  g_autoptr(Arena) scratch = arena_new();
  return disk_cache_get(cache, scratch, key);
}

static void cache_drops_its_oldest_above_its_limit(void) {
  enum { SIZE = 1 << 17, KEPT = 8, COUNT = 40 };
  g_autoptr(Arena) arena = arena_new();
  const char *folder = scratch_make(arena, diagnostics_new(arena));
  g_setenv("XDG_CACHE_HOME", arena_own(arena, (char *)folder, (GDestroyNotify)scratch_remove),
           true);
  DiskCache *cache = disk_cache_new(arena, (size_t)SIZE * KEPT);
  const char *data = arena_alloc(arena, SIZE);
  for (int i = 0; i < COUNT; i++)
    disk_cache_put(cache, arena_printf(arena, "%d", i), data, SIZE);
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpint(has_entry(cache, arena_printf(arena, "%d", i)), ==, i >= COUNT - KEPT);
}

int main(int count, char **arguments) {
  system_start(*arguments);
  g_test_init(&count, &arguments, NULL);
  g_test_add_func("/search/finder", finder_finds_each_place_once);
  g_test_add_func("/search/sketch", sketch_rules_out_only_what_is_absent);
  g_test_add_func("/search/concordance", concordance_agrees_with_a_search);
  g_test_add_func("/search/globs", globs_match_as_in_glib);
  g_test_add_func("/search/cache-limit", cache_drops_its_oldest_above_its_limit);
  g_test_add_func("/search/instregex", instregex_picks_what_its_regex_does);
  return g_test_run();
}
