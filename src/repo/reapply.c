#include "repo/reapply.h"

#include "base/words.h"
#include "repo/library.h"

#include <git2.h>
#include <string.h>

// The bytes from `start` up to `end` give way to those of the other text.
typedef struct {
  size_t start, end, new_start, new_end;
} Splice;

typedef struct {
  Arena *arena;
  const Source *texts[2];
  size_t offsets[2], lines[2]; // How far each text has been read.
  size_t distance;
  GPtrArray *splices;
} Comparison;

bool texts_equal(const Source *a, const Source *b) {
  return a && b ? a->length == b->length && !memcmp(a->text, b->text, a->length) : a == b;
}

// For libgit2 only LF ends a line.
static size_t skip_to(Comparison *comparison, int side, size_t line) {
  const Source *text = comparison->texts[side];
  size_t *offset = &comparison->offsets[side];
  for (; text && comparison->lines[side] < line; comparison->lines[side]++) {
    const char *end = memchr(text->text + *offset, '\n', text->length - *offset);
    *offset = end ? (size_t)(end + 1 - text->text) : text->length;
  }
  return *offset;
}

// An empty side of a hunk has the number of the line before it.
static int take_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context) {
  (void)delta;
  Comparison *comparison = context;
  size_t old = (size_t)(hunk->old_start - (hunk->old_lines > 0));
  size_t new = (size_t)(hunk->new_start - (hunk->new_lines > 0));
  Splice *splice = ARENA_NEW(comparison->arena, Splice);
  splice->start = skip_to(comparison, 0, old);
  splice->end = skip_to(comparison, 0, old + (size_t)hunk->old_lines);
  splice->new_start = skip_to(comparison, 1, new);
  splice->new_end = skip_to(comparison, 1, new + (size_t)hunk->new_lines);
  comparison->distance += (size_t)hunk->old_lines + (size_t)hunk->new_lines;
  g_ptr_array_add(comparison->splices, splice);
  return 0;
}

static Comparison compare(Arena *arena, const Source *a, const Source *b) {
  Comparison comparison = {arena, {a, b}, .splices = arena_list(arena)};
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT;
  options.context_lines = 0;
  library_start();
  git_diff_buffers(a ? a->text : "", a ? a->length : 0, NULL, b ? b->text : "", b ? b->length : 0,
                   NULL, &options, NULL, NULL, take_hunk, NULL, &comparison);
  return comparison;
}

size_t texts_distance(const Source *a, const Source *b) {
  g_autoptr(Arena) arena = arena_new();
  return compare(arena, a, b).distance;
}

typedef struct {
  unsigned from, to, text;
} WordCount;

static GHashTable *count_words(Arena *arena, TextChange change, const Source *text) {
  GHashTable *counts = arena_string_table(arena);
  const Source *sources[] = {change.from, change.to, text};
  for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
    if (!sources[i])
      continue;
    EACH(const Place, place, word_places_among(arena, sources[i], NULL)) {
      char *word = place_copy(arena, *place);
      if (!g_hash_table_contains(counts, word))
        g_hash_table_insert(counts, word, ARENA_NEW(arena, WordCount));
      WordCount *count = g_hash_table_lookup(counts, word);
      count->from += i == 0;
      count->to += i == 1;
      count->text += i == 2;
    }
  }
  return counts;
}

GPtrArray *reapply_removed_words(Arena *arena, TextChange change) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *counts = count_words(scratch, change, NULL);
  GPtrArray *words = arena_list(arena);
  EACH(const char, word, table_keys(scratch, counts)) {
    const WordCount *count = g_hash_table_lookup(counts, word);
    if (count->to < count->from)
      g_ptr_array_add(words, (char *)intern_string(word));
  }
  return words;
}

static gboolean is_taken_back(void *word, void *data, void *unused) {
  (void)word, (void)unused;
  const WordCount *count = data;
  return count->to < count->from ? count->text > count->to
                                 : count->to > count->from && count->text < count->to;
}

static gboolean is_revived(void *word, void *data, void *unused) {
  (void)word, (void)unused;
  const WordCount *count = data;
  return count->from && !count->to && count->text;
}

static bool has_word_that(GHRFunc test, TextChange change, const Source *text) {
  g_autoptr(Arena) arena = arena_new();
  return g_hash_table_find(count_words(arena, change, text), test, NULL);
}

// A swap of two names may leave every count as it was, so the lines count too.
bool reapply_is_whole(TextChange change, const Source *text) {
  if (texts_equal(text, change.to))
    return true;
  return text && change.to && !has_word_that(is_taken_back, change, text) &&
         (!change.from || texts_distance(text, change.to) <= texts_distance(text, change.from));
}

bool reapply_is_made(TextChange change, const Source *text) {
  if (!text || !change.from || !change.to)
    return !text == !change.to;
  return texts_distance(text, change.to) < texts_distance(text, change.from) ||
         reapply_is_whole(change, text);
}

static void append_range(GString *result, const Source *text, size_t from, size_t to) {
  g_string_append_len(result, text->text + from, (gssize)(to - from));
}

// Of two insertions at one place, the change's comes first.
static const Source *splice_into(Arena *arena, TextChange change, const Source *text) {
  ListCursor edits = {compare(arena, change.from, text).splices};
  const Splice *edit = list_next(&edits);
  const Splice *passed = &(Splice){0};
  GString *result = arena_string(arena);
  size_t copied = 0;
  EACH(const Splice, splice, compare(arena, change.from, change.to).splices) {
    for (; edit && edit->end <= splice->start && edit->start < splice->end;
         edit = list_next(&edits))
      passed = edit;
    if (edit && edit->start < splice->end)
      return NULL;
    size_t start = passed->new_end + splice->start - passed->end;
    append_range(result, text, copied, start);
    append_range(result, change.to, splice->new_start, splice->new_end);
    copied = start + splice->end - splice->start;
  }
  append_range(result, text, copied, text->length);
  return source_new(arena, text->path, result->str, result->len);
}

bool reapply(Arena *arena, TextChange change, const Source **text) {
  if (texts_equal(*text, change.from) || texts_equal(*text, change.to)) {
    *text = change.to;
    return true;
  }
  // A file that the user has removed stays removed, and one that they have edited stays.
  if (!*text || !change.from || !change.to)
    return !*text || change.to;
  const Source *result = reapply_is_made(change, *text) ? *text : splice_into(arena, change, *text);
  if (!result || has_word_that(is_revived, change, result))
    return false;
  *text = result;
  return true;
}
