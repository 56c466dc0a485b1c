#include "survey/search.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "base/word-finder.h"
#include "base/words.h"
#include "survey/digest.h"

#include <string.h>

// A test that has a word is read again, but it can be large, and thousands may have the word.
// So may a short word.
enum { LARGEST_TEXT_KEPT = 1 << 16, SHORTEST_KEPT = 5, SHORTEST_LOOSE_KEPT = 8 };

// What is known of one version of a file.
typedef struct {
  const char *path;
  const Digest *digest; // NULL if the file is yet to be read.
  Digest *own;          // The same, unless it is from the shelves.
  unsigned checked;     // The last search that has found it current.
  guint sought;         // It has been searched for so many of the survey's words.
} FileFacts;

typedef struct {
  guint index;
  GHashTable *paths; // Those on disk that hold it.
} WordFacts;

// Of the files that a snapshot lays over the disk.
typedef struct {
  guint sought;
  GHashTable *found; // Word -> the paths that hold it.
} ChangeFacts;

// The part that outlasts a request.
typedef struct {
  Arena *arena;
  GPtrArray *words;  // All that have been asked about, in order.
  GHashTable *found; // Word -> WordFacts.
  GHashTable *files; // Path -> FileFacts.
  Shelves *shelves[LANGUAGE_CXX + 1];
  unsigned searches;
  GMutex lock; // Guards the sets of paths during a pass.
} Survey;

struct Search {
  Arena *arena;
  const Request *request;
  DiskCache *cache;
  Survey *survey;
  unsigned number;
  GPtrArray *files[LANGUAGE_CXX + 1]; // FileFacts *, once they are checked against the disk.
  guint settled[LANGUAGE_CXX + 1];    // For so many words, a language's files are known.
  GHashTable *changes;                // Snapshot -> ChangeFacts.
  GHashTable *digests;                // Of the sources that the survey has none for.
};

static void free_digests(void *files) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, files);
  for (void *facts; g_hash_table_iter_next(&each, NULL, &facts);)
    g_free(((FileFacts *)facts)->own);
  g_hash_table_unref(files);
}

static void *make_survey(Arena *arena, void *unused) {
  (void)unused;
  // The facts must outlast the table, and an arena frees its newest things first.
  Arena *facts = arena_child(arena);
  return ARENA_KEEP(arena, Survey, .arena = facts, .words = arena_list(arena),
                    .found = arena_table(arena),
                    .files = arena_own(arena, g_hash_table_new(NULL, NULL), free_digests));
}

Search *search_new(Arena *arena, Store *store, const Request *request) {
  Survey *survey =
      store_get(store, arena, store_key(arena, STORED_SURVEY), make_survey, NULL, NULL);
  return ARENA_KEEP(arena, Search, .arena = arena, .request = request, .cache = store_disk(store),
                    .survey = survey, .number = ++survey->searches, .changes = arena_table(arena),
                    .digests = arena_table(arena));
}

static WordFacts *facts_of_word(Survey *survey, const char *word) {
  WordFacts *facts = g_hash_table_lookup(survey->found, word);
  if (facts)
    return facts;
  facts = ARENA_KEEP(survey->arena, WordFacts, survey->words->len, arena_table(survey->arena));
  g_hash_table_insert(survey->found, (char *)word, facts);
  g_ptr_array_add(survey->words, (char *)word);
  return facts;
}

void search_expect(Search *search, const char *word) {
  facts_of_word(search->survey, intern_string(word));
}

const GPtrArray *search_known_words(const Search *search) { return search->survey->words; }

static void forget(Survey *survey, FileFacts *facts) {
  EACH(const char, word, facts->digest ? survey->words : NULL)
    g_hash_table_remove(facts_of_word(survey, word)->paths, facts->path);
  g_free(facts->own);
  *facts = (FileFacts){facts->path};
}

typedef struct {
  const Shelves *shelves;
  const GPtrArray *files;
  const uint64_t *stamps;
} Shelving;

static void take_from_shelves(guint first, guint end, void *context) {
  const Shelving *job = context;
  for (guint i = first; i < end; i++) {
    FileFacts *facts = job->files->pdata[i];
    if (!facts->digest && job->stamps[i])
      facts->digest = shelves_find(job->shelves, job->stamps[i]);
  }
}

// Gives each file the digest that fits its stamp, if there is one.
static GPtrArray *check_files(Search *search, Snapshot *disk, Language language) {
  Survey *survey = search->survey;
  const GPtrArray *paths = snapshot_files_in(disk, language);
  Shelves **shelves = &survey->shelves[language];
  bool is_first = !*shelves;
  if (is_first)
    *shelves = shelves_open(survey->arena, search->cache, snapshot_tree(disk), language);
  g_autofree uint64_t *stamps = g_new0(uint64_t, paths->len);
  if (!is_first || !shelves_are_empty(*shelves))
    snapshot_stamps(disk, paths, stamps);
  GPtrArray *files = arena_list(search->arena);
  for (guint i = 0; i < paths->len; i++) {
    FileFacts *facts = is_first ? NULL : g_hash_table_lookup(survey->files, paths->pdata[i]);
    if (!facts) {
      facts = ARENA_KEEP(survey->arena, FileFacts, paths->pdata[i]);
      g_hash_table_insert(survey->files, paths->pdata[i], facts);
    }
    if (!facts->digest || !stamps[i] || facts->digest->stamp != stamps[i])
      forget(survey, facts);
    facts->checked = search->number;
    g_ptr_array_add(files, facts);
  }
  parallel_runs(NULL, files->len, take_from_shelves, &(Shelving){*shelves, files, stamps});
  return files;
}

typedef struct {
  Survey *survey;
  Language language;
  const WordFinder *finder; // NULL if no word is sought.
} Pass;

// TableGen is always read again, and so is a file that has a word or may paste one together.
static bool survey_file(const ScannedFile *file, void *context) {
  const Pass *pass = context;
  Survey *survey = pass->survey;
  FileFacts *facts = g_hash_table_lookup(survey->files, file->path);
  if (!facts->digest)
    facts->digest = facts->own = digest_new(file, pass->language == LANGUAGE_CXX);
  facts->sought = survey->words->len;
  g_autoptr(GHashTable) words =
      pass->finder && file->text ? word_finder_run(pass->finder, file->text, file->length) : NULL;
  g_autoptr(GList) found = words ? g_hash_table_get_keys(words) : NULL;
  bool is_wanted = false;
  for (const GList *word = found; word; word = word->next) {
    HOLD_LOCK(&survey->lock);
    g_hash_table_add(facts_of_word(survey, word->data)->paths, (char *)file->path);
    is_wanted |= strlen(word_text(word->data)) >=
                 (word_is_loose(word->data) ? SHORTEST_LOOSE_KEPT : SHORTEST_KEPT);
  }
  if (pass->language == LANGUAGE_TEXT)
    return is_wanted && file->length <= LARGEST_TEXT_KEPT;
  return is_wanted || pass->language == LANGUAGE_TABLEGEN;
}

static void save_digests(Search *search, Snapshot *disk, Language language, const GPtrArray *read) {
  g_autoptr(GPtrArray) fresh = g_ptr_array_new();
  g_autoptr(GPtrArray) current = g_ptr_array_new();
  EACH(const FileFacts, facts, read)
    if (facts->own && facts->own->stamp)
      g_ptr_array_add(fresh, facts->own);
  EACH(const FileFacts, facts, fresh->len ? search->files[language] : NULL)
    if (facts->digest && facts->digest->stamp)
      g_ptr_array_add(current, (Digest *)facts->digest);
  if (fresh->len)
    shelves_save(search->survey->shelves[language], fresh, current, snapshot_lists_all(disk));
}

static void add_found(GHashTable *paths, GHashTable *found) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, found);
  for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
    g_hash_table_add(paths, path);
}

// Which files may have the words from `first` on.
typedef struct {
  GHashTable *paths;
  GPtrArray *words; // For these, the sketches must be asked.
  const SketchQuery *query;
} Suspects;

// Only a file that has the loose word `gprjalr` can have `GPRJALRRegClassID`.
static Suspects suspects_of(Arena *arena, Survey *survey, guint first) {
  Suspects suspects = {arena_table(arena), arena_list(arena)};
  GPtrArray *loose = arena_list(arena);
  for (guint i = 0; i < first; i++)
    if (word_is_loose(survey->words->pdata[i]))
      g_ptr_array_add(loose, survey->words->pdata[i]);
  const WordFinder *finder = loose->len ? word_finder_new(arena, loose, 0) : NULL;
  GHashTable *parts = arena_table(arena);
  for (guint i = first; i < survey->words->len; i++) {
    const char *text = word_text(survey->words->pdata[i]);
    g_autoptr(GHashTable) found = finder ? word_finder_run(finder, text, strlen(text)) : NULL;
    char *part = found ? table_keys(arena, found)->pdata[0] : NULL;
    if (!part)
      g_ptr_array_add(suspects.words, survey->words->pdata[i]);
    else if (g_hash_table_add(parts, part))
      add_found(suspects.paths, facts_of_word(survey, part)->paths);
  }
  suspects.query = sketch_query_new(arena, suspects.words);
  return suspects;
}

static bool is_suspect(const Suspects *suspects, const FileFacts *facts) {
  return g_hash_table_contains(suspects->paths, facts->path) ||
         (suspects->words->len &&
          (!suspects->query || sketch_may_have(digest_sketch(facts->digest), suspects->query)));
}

typedef struct {
  Suspects suspects;
  const GPtrArray *files;
  guint words;
} Clearing;

static void clear_files(guint first, guint end, void *context) {
  const Clearing *job = context;
  for (guint i = first; i < end; i++) {
    FileFacts *facts = job->files->pdata[i];
    if (facts->digest && facts->sought < job->words && !is_suspect(&job->suspects, facts))
      facts->sought = job->words;
  }
}

// Brings the facts of a language's files up to date, for all words that have been asked about.
static void survey_language(Search *search, Snapshot *disk, Language language) {
  const GPtrArray *words = search->survey->words;
  if (!search->files[language])
    search->files[language] = check_files(search, disk, language);
  const GPtrArray *files = search->files[language];
  guint first = words->len;
  EACH(const FileFacts, facts, files)
    first = facts->digest ? MIN(first, facts->sought) : first;
  g_autoptr(Arena) scratch = arena_new();
  parallel_runs(NULL, files->len, clear_files,
                &(Clearing){suspects_of(scratch, search->survey, first), files, words->len});
  GPtrArray *unread = arena_list(scratch);
  GPtrArray *paths = arena_list(scratch);
  EACH(FileFacts, facts, files) {
    if (!facts->digest)
      g_ptr_array_add(unread, facts);
    if (!facts->digest || facts->sought < words->len)
      g_ptr_array_add(paths, (char *)facts->path);
  }
  first = unread->len ? 0 : first;
  snapshot_survey(disk, search->request, "Searching", paths, survey_file,
                  &(Pass){search->survey, language,
                          first < words->len ? word_finder_new(scratch, words, first) : NULL});
  save_digests(search, disk, language, unread);
  search->settled[language] = words->len;
}

static GHashTable *paths_with(Search *search, Snapshot *snapshot, const char *word,
                              Language language) {
  const WordFacts *facts = facts_of_word(search->survey, word);
  if (facts->index >= search->settled[language])
    survey_language(search, snapshot_disk(snapshot), language);
  return facts->paths;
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

static const GPtrArray *changed_with(Search *search, Snapshot *snapshot, const char *word) {
  const GPtrArray *words = search->survey->words;
  ChangeFacts *facts = g_hash_table_lookup(search->changes, snapshot);
  if (!facts) {
    facts = ARENA_KEEP(search->arena, ChangeFacts, .found = arena_table(search->arena));
    g_hash_table_insert(search->changes, snapshot, facts);
  }
  if (facts_of_word(search->survey, word)->index < facts->sought)
    return g_hash_table_lookup(facts->found, word);
  g_autoptr(Arena) scratch = arena_new();
  const WordFinder *finder = NULL;
  EACH(const Source, source, snapshot_changes(snapshot)) {
    finder = finder ? finder : word_finder_new(scratch, words, facts->sought);
    g_autoptr(GHashTable) found = word_finder_run(finder, source->text, source->length);
    EACH(const char, each, found ? table_keys(scratch, found) : NULL)
      g_ptr_array_add(table_list(search->arena, facts->found, each), (char *)source->path);
  }
  facts->sought = words->len;
  return g_hash_table_lookup(facts->found, word);
}

GPtrArray *search_word_paths(Search *search, Snapshot *snapshot, const char *word,
                             Language language) {
  word = intern_string(word);
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  GHashTableIter each;
  g_hash_table_iter_init(&each, paths_with(search, snapshot, word, language));
  for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
    if (!snapshot_is_changed(snapshot, path))
      g_hash_table_add(paths, path);
  EACH(char, path, changed_with(search, snapshot, word))
    g_hash_table_add(paths, path);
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
    add_found(paths, facts_of_word(search->survey, word)->paths);
  }
  return in_order(search, snapshot, paths, languages);
}

GPtrArray *search_words(Search *search, Snapshot *snapshot, const GPtrArray *words,
                        Languages languages) {
  return sources_at(search, snapshot, search_paths(search, snapshot, words, languages));
}

void search_read_all_cxx(Search *search, Snapshot *snapshot) {
  if (!search->files[LANGUAGE_CXX])
    survey_language(search, snapshot_disk(snapshot), LANGUAGE_CXX);
}

static void read_texts(void *disk, void *search) { survey_language(search, disk, LANGUAGE_TEXT); }

void search_read_ahead(Search *search, Snapshot *snapshot, Arena *until) {
  const Shelves *shelves = search->survey->shelves[LANGUAGE_CXX];
  if (search->files[LANGUAGE_TEXT] || !shelves || !shelves_are_empty(shelves))
    return;
  GPtrArray *items = arena_list(until);
  g_ptr_array_add(items, snapshot_disk(snapshot));
  parallel_start(until, items, read_texts, search);
}

static const Digest *digest_of(Search *search, Snapshot *snapshot, const char *path) {
  const FileFacts *facts = g_hash_table_lookup(search->survey->files, path);
  if (facts && facts->checked == search->number && facts->digest &&
      language_of(path) == LANGUAGE_CXX && !snapshot_is_changed(snapshot, path))
    return facts->digest;
  const Source *source = snapshot_read(snapshot, path);
  ScannedFile file = {.text = source ? source->text : "", .length = source ? source->length : 0};
  if (!g_hash_table_contains(search->digests, source))
    g_hash_table_insert(search->digests, (Source *)source,
                        arena_own(search->arena, digest_new(&file, true), g_free));
  return g_hash_table_lookup(search->digests, source);
}

const char **search_includes(Search *search, Snapshot *snapshot, const char *path) {
  return digest_includes(search->arena, digest_of(search, snapshot, path));
}

bool search_has_paste(Search *search, Snapshot *snapshot, const char *path) {
  return digest_of(search, snapshot, path)->has_paste;
}

GPtrArray *search_pasters(Search *search, Snapshot *snapshot) {
  search_read_all_cxx(search, snapshot);
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  EACH(const FileFacts, facts, search->files[LANGUAGE_CXX])
    if (facts->digest && facts->digest->has_paste && !snapshot_is_changed(snapshot, facts->path))
      g_hash_table_add(paths, (char *)facts->path);
  EACH(const Source, source, snapshot_changes(snapshot))
    if (strstr(source->text, "##"))
      g_hash_table_add(paths, (char *)source->path);
  return in_order(search, snapshot, paths, 1U << LANGUAGE_CXX);
}

GPtrArray *search_includers(Search *search, Snapshot *snapshot, const char *tail) {
  search_read_all_cxx(search, snapshot);
  g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
  EACH(const FileFacts, facts, search->files[LANGUAGE_CXX])
    if (facts->digest && digest_may_include(facts->digest, tail))
      g_hash_table_add(paths, (char *)facts->path);
  EACH(const Source, source, snapshot_changes(snapshot))
    g_hash_table_add(paths, (char *)source->path);
  return in_order(search, snapshot, paths, 1U << LANGUAGE_CXX);
}
