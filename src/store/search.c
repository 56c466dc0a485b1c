// All words are sought at once, in the manner of Wu and Manber: a window as long as the shortest
// word moves along the text, and its last two bytes say how far it may jump.

#include "store/search.h"

#include "base/parallel.h"
#include "base/words.h"

#include <string.h>

enum { PAIRS = 1 << 16, LONGEST_WINDOW = 255, LANES = 4 };

struct Search {
  Arena *arena;
  GHashTable *found;                     // Word -> the set of paths on disk that hold it.
  GPtrArray *expected[LANGUAGE_CXX + 1]; // The words that a language's files have yet to show.
};

typedef struct {
  Search *search;
  size_t window;
  uint8_t jump[PAIRS];
  GPtrArray *words_at[PAIRS]; // The words whose window ends with the pair.
  GMutex lock;
} Pass;

Search *search_new(Arena *arena) {
  Search *search = ARENA_NEW(arena, Search);
  *search = (Search){
      arena, arena_table(arena), {arena_list(arena), arena_list(arena), arena_list(arena)}};
  return search;
}

void search_expect(Search *search, const char *word) {
  word = intern_string(word);
  if (g_hash_table_contains(search->found, word))
    return;
  g_hash_table_insert(search->found, (char *)word, arena_table(search->arena));
  for (Language language = 0; language <= LANGUAGE_CXX; language++)
    g_ptr_array_add(search->expected[language], (char *)word);
}

// A window of one byte has no pair, so its byte stands for one.
static unsigned pair_ending(const Pass *pass, const char *last) {
  return (pass->window > 1 ? (unsigned)(uint8_t)last[-1] << 8 : 0) | (uint8_t)*last;
}

typedef struct {
  Pass *pass;
  const char *path, *text;
  GHashTable *seen; // NULL until a word is found.
} Visit;

static void compare_words(Visit *visit, const GPtrArray *words, size_t start) {
  const char *text = visit->text;
  EACH(const char, word, words) {
    if (*word != text[start] || strncmp(text + start, word, strlen(word)) != 0 ||
        !word_stands_alone(text, start, strlen(word)))
      continue;
    visit->seen = visit->seen ? visit->seen : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_add(visit->seen, (char *)word))
      continue;
    HOLD_LOCK(&visit->pass->lock);
    g_hash_table_add(g_hash_table_lookup(visit->pass->search->found, word), (char *)visit->path);
  }
}

// From the last byte of one window to that of the next.
static inline size_t advance(Visit *visit, const Pass *pass, size_t last) {
  unsigned pair = pair_ending(pass, visit->text + last);
  if (G_LIKELY(pass->jump[pair]))
    return last + pass->jump[pair];
  compare_words(visit, pass->words_at[pair], last + 1 - pass->window);
  return last + 1;
}

// Each jump waits for the one before it, so several parts of the text are walked in step.
static void search_file(const char *path, const char *text, size_t length, void *context) {
  const Pass *pass = context;
  Visit visit = {context, path, text};
  size_t last[LANES];
  size_t end[LANES];
  bool all_go_on = true;
  for (size_t lane = 0; lane < LANES; lane++) {
    last[lane] = MAX(length * lane / LANES, pass->window - 1);
    end[lane] = length * (lane + 1) / LANES;
    all_go_on &= last[lane] < end[lane];
  }
  while (all_go_on)
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANES; lane++) {
      last[lane] = advance(&visit, pass, last[lane]);
      all_go_on &= last[lane] < end[lane];
    }
  for (size_t lane = 0; lane < LANES; lane++)
    while (last[lane] < end[lane])
      last[lane] = advance(&visit, pass, last[lane]);
  g_clear_pointer(&visit.seen, g_hash_table_unref);
}

static void search_disk(Search *search, Snapshot *disk, Language language) {
  GPtrArray *expected = search->expected[language];
  g_autoptr(Arena) arena = arena_new();
  Pass *pass = ARENA_NEW(arena, Pass);
  pass->search = search;
  pass->window = LONGEST_WINDOW;
  EACH(const char, word, expected)
    pass->window = MIN(pass->window, strlen(word));
  memset(pass->jump, (int)MAX(pass->window - 1, 1), sizeof pass->jump);
  EACH(const char, word, expected) {
    for (size_t last = pass->window > 1; last < pass->window; last++) {
      uint8_t *jump = &pass->jump[pair_ending(pass, word + last)];
      *jump = (uint8_t)MIN(*jump, pass->window - 1 - last);
    }
    GPtrArray **words = &pass->words_at[pair_ending(pass, word + pass->window - 1)];
    *words = *words ? *words : arena_list(arena);
    g_ptr_array_add(*words, (char *)word);
  }
  snapshot_scan(disk, "Searching", snapshot_files_in(disk, language), search_file, pass);
  g_ptr_array_set_size(expected, 0);
}

GPtrArray *search_word(Search *search, Snapshot *snapshot, const char *word, Language language) {
  word = intern_string(word);
  search_expect(search, word);
  if (g_ptr_array_find(search->expected[language], word, NULL))
    search_disk(search, snapshot_disk(snapshot), language);

  GHashTable *on_disk = g_hash_table_lookup(search->found, word);
  g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
  EACH(const Source, source, snapshot_changes(snapshot))
    g_hash_table_add(changed, (char *)source->path);
  GPtrArray *sources = arena_list(search->arena);
  EACH(const char, path, snapshot_files_in(snapshot, language)) {
    bool is_changed = g_hash_table_contains(changed, path);
    const Source *source =
        is_changed || g_hash_table_contains(on_disk, path) ? snapshot_read(snapshot, path) : NULL;
    if (source && (!is_changed || word_places(search->arena, source_whole(source), word)->len))
      g_ptr_array_add(sources, (Source *)source);
  }
  return sources;
}

GPtrArray *search_paths(Search *search, Snapshot *snapshot, const GPtrArray *words) {
  EACH(const char, word, words)
    search_expect(search, word);
  for (Language language = 0; language <= LANGUAGE_CXX; language++)
    if (search->expected[language]->len)
      search_disk(search, snapshot_disk(snapshot), language);
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  EACH(const Source, source, snapshot_changes(snapshot))
    g_hash_table_add(paths, (char *)source->path);
  EACH(const char, word, words) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, g_hash_table_lookup(search->found, word));
    for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
      g_hash_table_add(paths, path);
  }
  GPtrArray *ordered = arena_list(search->arena);
  EACH(char, path, snapshot_files(snapshot))
    if (g_hash_table_contains(paths, path))
      g_ptr_array_add(ordered, path);
  return ordered;
}

GPtrArray *search_words(Search *search, Snapshot *snapshot, const GPtrArray *words) {
  GPtrArray *sources = arena_list(search->arena);
  EACH(const char, path, search_paths(search, snapshot, words))
    if (snapshot_read(snapshot, path))
      g_ptr_array_add(sources, (Source *)snapshot_read(snapshot, path));
  return sources;
}
