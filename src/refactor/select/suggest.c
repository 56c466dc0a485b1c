#include "refactor/select/suggest.h"

#include "base/parallel.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "cxx/names.h"
#include "td-sema/dialect.h"

#include <string.h>

enum { MOST_SUGGESTIONS = 3, SHORTEST_HALVED = 10 };

typedef struct {
  const char *name;
  size_t length;
  GPtrArray *near; // Interned.
  GMutex lock;
} NearNames;

static unsigned distance_to(const NearNames *survey, const char *word, size_t length) {
  return word_distance(word, length, survey->name, survey->length, word_tolerance(survey->length));
}

// A misspelling rarely has both ends wrong, and this test spares nearly all the distances.
static bool is_near(const NearNames *survey, const char *word, size_t length) {
  const char *name = survey->name;
  return (g_ascii_tolower(*word) == g_ascii_tolower(*name) ||
          word[length - 1] == name[survey->length - 1]) &&
         distance_to(survey, word, length) <= word_tolerance(survey->length) &&
         (length != survey->length || memcmp(word, name, length) != 0);
}

static bool has_near_word(const NearNames *survey, const char *text, size_t length) {
  for (size_t start = 0, end = 0; end < length; start = ++end) {
    while (is_word_char(text[end]))
      end++;
    if (end > start && is_near(survey, text + start, end - start))
      return true;
  }
  return false;
}

static void survey_file(const char *path, const char *text, size_t length, void *context) {
  NearNames *survey = context;
  if (language_of(path) == LANGUAGE_TEXT || !has_near_word(survey, text, length))
    return;
  g_autoptr(Arena) arena = arena_new();
  Tokens tokens = tokens_of(arena, source_new(arena, path, text, length), language_of(path));
  for (int index = 0; index < tokens.count; index++) {
    Place word = tokens.items[index].place;
    if (!tokens_is_word(tokens, index) || !is_near(survey, place_text(word), word.length))
      continue;
    if (language_of(path) == LANGUAGE_CXX
            ? cxx_name_objection(place_intern(word))
            : td_name_objection(place_intern(word), TD_DIALECT_NEWEST))
      continue;
    HOLD_LOCK(&survey->lock);
    list_add_once(survey->near, place_intern(word));
  }
}

static int nearest_first(const void *a, const void *b, void *survey) {
  const char *first = *(const char *const *)a;
  const char *second = *(const char *const *)b;
  int order = (int)distance_to(survey, first, strlen(first)) -
              (int)distance_to(survey, second, strlen(second));
  return order ? order : strcmp(first, second);
}

// A name that is one letter off has one half of this one.
static GPtrArray *files_with_a_half(Program *program, const char *name) {
  Arena *arena = program_arena(program);
  size_t half = strlen(name) / 2;
  GPtrArray *halves = arena_list(arena);
  g_ptr_array_add(halves, (char *)word_loosen(arena_strndup(arena, name, half)));
  g_ptr_array_add(halves, (char *)word_loosen(name + half));
  return search_paths(program_search(program), program_snapshot(program), halves,
                      (Languages)(ONLY_TABLEGEN | 1 << LANGUAGE_CXX));
}

// Whether it has found one that is a single letter off.
static bool look_in(Program *program, NearNames *survey, const GPtrArray *paths) {
  snapshot_scan(program_snapshot(program), "Looking for near names", paths, survey_file, survey);
  g_ptr_array_sort_with_data(survey->near, nearest_first, survey);
  const char *nearest = survey->near->len ? survey->near->pdata[0] : NULL;
  return nearest && distance_to(survey, nearest, strlen(nearest)) <= 1;
}

GPtrArray *suggest_near(Program *program, const char *name, const GPtrArray *paths) {
  NearNames survey = {name, strlen(name), arena_list(program_arena(program))};
  if (paths)
    look_in(program, &survey, paths);
  else if (survey.length < SHORTEST_HALVED ||
           !look_in(program, &survey, files_with_a_half(program, name)))
    for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
      look_in(program, &survey, snapshot_files_in(program_snapshot(program), language));
  return survey.near;
}

void suggest_names(Program *program, const char *name, const GPtrArray *paths) {
  const GPtrArray *near = suggest_near(program, name, paths);
  GString *list = arena_string(program_arena(program));
  for (guint i = 0; i < MIN(near->len, MOST_SUGGESTIONS); i++)
    g_string_append_printf(list, "%s'%s'", i ? " or " : "", (const char *)near->pdata[i]);
  if (list->len)
    diag_note(program_diagnostics(program), NOWHERE, NEAR_NAMES, list->str);
  else
    diag_note(program_diagnostics(program), NOWHERE, CHECK_SPELLING);
}
