#include "survey/search.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/word-finder.h"
#include "base/words.h"

#include <string.h>

// A test that has a word is read again, but it can be large, and thousands may have the word.
// So may a short word.
enum { LARGEST_TEXT_KEPT = 1 << 16, SHORTEST_KEPT = 8 };

// What reading one version of a file has shown.
typedef struct {
  uint64_t stamp;
  unsigned checked; // The last search that has found it current.
  guint sought;     // It has been searched for so many of the survey's words.
  bool has_paste;
  const char **includes;
} FileFacts;

// The part that outlasts a request.
typedef struct {
  Arena *arena;      // Guarded by `lock` during a pass, like the tables.
  GPtrArray *words;  // All that have been asked about, in order.
  GHashTable *found; // Word -> the set of paths on disk that hold it.
  GHashTable *files; // Path -> FileFacts.
  unsigned searches;
  GMutex lock;
} Survey;

struct Search {
  Arena *arena;
  const Request *request;
  Survey *survey;
  unsigned number;
  GHashTable *settled[LANGUAGE_CXX + 1]; // The words for which a language's files are known.
  bool has_read[LANGUAGE_CXX + 1];
};

static void *make_survey(Arena *arena, void *unused) {
  (void)unused;
  return ARENA_KEEP(arena, Survey, .arena = arena, .words = arena_list(arena),
                    .found = arena_table(arena), .files = arena_table(arena));
}

Search *search_new(Arena *arena, Store *store, const Request *request) {
  Survey *survey =
      store_get(store, arena, store_key(arena, STORED_SURVEY), make_survey, NULL, NULL);
  return ARENA_KEEP(arena, Search, .arena = arena, .request = request, .survey = survey,
                    .number = ++survey->searches,
                    .settled = {arena_table(arena), arena_table(arena), arena_table(arena)});
}

void search_expect(Search *search, const char *word) {
  Survey *survey = search->survey;
  word = intern_string(word);
  if (g_hash_table_contains(survey->found, word))
    return;
  g_hash_table_insert(survey->found, (char *)word, arena_table(survey->arena));
  g_ptr_array_add(survey->words, (char *)word);
}

// The caller frees the list, which ends with NULL.
static GPtrArray *read_directives(const char *text, size_t length, bool *has_paste) {

  GPtrArray *includes = g_ptr_array_new();
  const char *end = text + length;
  for (const char *at = text; (at = memchr(at, '#', (size_t)(end - at)));) {
    *has_paste |= at[1] == '#';
    at += 1 + strspn(at + 1, " \t");
    const char *keyword = *at == 'i' && at[1] == 'm' ? "import" : "include";
    if (strncmp(at, keyword, strlen(keyword)) != 0)
      continue;
    at += strlen(keyword);
    at += strspn(at, " \t");
    size_t name_length = *at == '"' || *at == '<' ? strcspn(at + 1, "\">\r\n") : 0;
    if (name_length)
      g_ptr_array_add(includes, (char *)intern(at, 1 + name_length));
  }
  g_ptr_array_add(includes, NULL);
  return includes;
}

static const char **keep_includes(Arena *arena, const GPtrArray *includes) {
  return includes ? arena_copy(arena, includes->pdata, includes->len * sizeof(char *)) : NULL;
}

typedef struct {
  Search *search;
  const WordFinder *finder; // NULL if no word is sought.
  bool is_first;            // These files have no facts yet.
} Pass;

static FileFacts *renew(Search *search, const ScannedFile *file) {
  Survey *survey = search->survey;
  FileFacts *facts = g_hash_table_lookup(survey->files, file->path);
  if (facts) {
    EACH(const char, word, survey->words)
      g_hash_table_remove(g_hash_table_lookup(survey->found, word), file->path);
  } else {
    facts = ARENA_NEW(survey->arena, FileFacts);
    g_hash_table_insert(survey->files, (char *)file->path, facts);
  }
  *facts = (FileFacts){.stamp = file->stamp, .checked = search->number};
  return facts;
}

// TableGen is always read again, and so is a file that has a word or may paste one together.
static bool survey_file(const ScannedFile *file, void *context) {
  const Pass *pass = context;
  Survey *survey = pass->search->survey;
  Language language = language_of(file->path);
  bool has_paste = false;
  g_autoptr(GPtrArray) includes = pass->is_first && language == LANGUAGE_CXX
                                      ? read_directives(file->text, file->length, &has_paste)
                                      : NULL;
  g_autoptr(GHashTable) words =
      pass->finder && file->text ? word_finder_run(pass->finder, file->text, file->length) : NULL;
  HOLD_LOCK(&survey->lock);
  FileFacts *facts =
      pass->is_first ? renew(pass->search, file) : g_hash_table_lookup(survey->files, file->path);
  facts->sought = survey->words->len;
  facts->has_paste |= has_paste;
  if (includes)
    facts->includes = keep_includes(survey->arena, includes);
  g_autoptr(GList) found = words ? g_hash_table_get_keys(words) : NULL;
  bool is_wanted = false;
  for (const GList *word = found; word; word = word->next) {
    g_hash_table_add(g_hash_table_lookup(survey->found, word->data), (char *)file->path);
    is_wanted |= strlen(word_text(word->data)) >= SHORTEST_KEPT;
  }
  if (language == LANGUAGE_TEXT)
    return is_wanted && file->length <= LARGEST_TEXT_KEPT;
  return is_wanted || language == LANGUAGE_TABLEGEN || (has_paste && !path_is_test(file->path));
}

// NULL if the file has not been read, or has changed since.
static FileFacts *current_facts(Search *search, Snapshot *disk, const char *path) {
  FileFacts *facts = g_hash_table_lookup(search->survey->files, path);
  if (facts && facts->checked != search->number && facts->stamp &&
      facts->stamp == snapshot_stamp(disk, path))
    facts->checked = search->number;
  return facts && facts->checked == search->number ? facts : NULL;
}

// Brings the facts of a language's files up to date, as far as the first `needed` words go.
static void survey_language(Search *search, Snapshot *disk, Language language, guint needed) {
  const GPtrArray *words = search->survey->words;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *unread = arena_list(scratch);
  GPtrArray *behind = arena_list(scratch);
  guint first = words->len;
  guint known = words->len;
  EACH(char, path, snapshot_files_in(disk, language)) {
    const FileFacts *facts = current_facts(search, disk, path);
    if (facts && facts->sought >= needed) {
      known = MIN(known, facts->sought);
      continue;
    }
    g_ptr_array_add(facts ? behind : unread, path);
    first = MIN(first, facts ? facts->sought : first);
  }
  if (unread->len)
    snapshot_survey(disk, search->request, "Searching", unread, survey_file,
                    &(Pass){search, words->len ? word_finder_new(scratch, words, 0) : NULL, true});
  if (behind->len)
    snapshot_survey(disk, search->request, "Searching", behind, survey_file,
                    &(Pass){search, word_finder_new(scratch, words, first)});
  search->has_read[language] = true;
  for (guint i = 0; i < known; i++)
    g_hash_table_add(search->settled[language], words->pdata[i]);
}

static GHashTable *paths_with(Search *search, Snapshot *snapshot, const char *word,
                              Language language) {
  search_expect(search, word);
  guint index = 0;
  if (!g_hash_table_contains(search->settled[language], word) &&
      g_ptr_array_find(search->survey->words, word, &index))
    survey_language(search, snapshot_disk(snapshot), language, index + 1);
  return g_hash_table_lookup(search->survey->found, word);
}

static void add_found(GHashTable *paths, GHashTable *found) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, found);
  for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
    g_hash_table_add(paths, path);
}

static GPtrArray *in_order(Search *search, Snapshot *snapshot, GHashTable *paths,
                           Languages languages) {
  GPtrArray *ordered = arena_list(search->arena);
  GHashTableIter each;
  g_hash_table_iter_init(&each, paths);
  for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
    if (languages & 1U << language_of(path) && snapshot_has(snapshot, path))
      g_ptr_array_add(ordered, path);
  g_ptr_array_sort(ordered, compare_texts);
  return ordered;
}

GPtrArray *search_word_paths(Search *search, Snapshot *snapshot, const char *word,
                             Language language) {
  word = intern_string(word);
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  add_found(paths, paths_with(search, snapshot, word, language));
  g_autoptr(Arena) scratch = arena_new();
  EACH(const Source, source, snapshot_changes(snapshot))
    if (language_of(source->path) == language &&
        word_places(scratch, source_whole(source), word)->len)
      g_hash_table_add(paths, (char *)source->path);
    else
      g_hash_table_remove(paths, source->path);
  return in_order(search, snapshot, paths, 1U << language);
}

static GPtrArray *sources_at(Search *search, Snapshot *snapshot, const GPtrArray *paths) {
  GPtrArray *sources = arena_list(search->arena);
  EACH(const char, path, paths)
    if (snapshot_read(snapshot, path))
      g_ptr_array_add(sources, (Source *)snapshot_read(snapshot, path));
  return sources;
}

GPtrArray *search_word(Search *search, Snapshot *snapshot, const char *word, Language language) {
  return sources_at(search, snapshot, search_word_paths(search, snapshot, word, language));
}

GPtrArray *search_paths(Search *search, Snapshot *snapshot, const GPtrArray *words,
                        Languages languages) {
  EACH(const char, word, words)
    search_expect(search, word);
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  EACH(const Source, source, snapshot_changes(snapshot))
    g_hash_table_add(paths, (char *)source->path);
  EACH(const char, word, words) {
    for (Language language = 0; language <= LANGUAGE_CXX; language++)
      if (languages & 1U << language)
        paths_with(search, snapshot, word, language);
    add_found(paths, g_hash_table_lookup(search->survey->found, word));
  }
  return in_order(search, snapshot, paths, languages);
}

GPtrArray *search_words(Search *search, Snapshot *snapshot, const GPtrArray *words,
                        Languages languages) {
  return sources_at(search, snapshot, search_paths(search, snapshot, words, languages));
}

void search_read_all_cxx(Search *search, Snapshot *snapshot) {
  if (!search->has_read[LANGUAGE_CXX])
    survey_language(search, snapshot_disk(snapshot), LANGUAGE_CXX, 0);
}

CxxDirectives search_directives(Search *search, Snapshot *snapshot, const char *path) {
  const FileFacts *facts = snapshot_is_changed(snapshot, path)
                               ? NULL
                               : current_facts(search, snapshot_disk(snapshot), path);
  if (facts && facts->includes)
    return (CxxDirectives){facts->includes, facts->has_paste};
  const Source *source = snapshot_read(snapshot, path);
  CxxDirectives directives = {0};
  g_autoptr(GPtrArray) includes = read_directives(
      source ? source->text : "", source ? source->length : 0, &directives.has_paste);
  directives.includes = keep_includes(search->arena, includes);
  return directives;
}
