// What one pass over the files shows: which hold a word, and what C++ files include. This decides
// what gets parsed, so it runs before everything else. A later request, or a later run, reads only
// the files that have changed, and those whose digest says that they may have a new word.
#ifndef SURVEY_SEARCH_H
#define SURVEY_SEARCH_H

#include "repo/snapshot.h"
#include "store/store.h"

// Serves all the snapshots of one request.
typedef struct Search Search;

Search *search_new(Arena *arena, Store *store, const Request *request);

// Has the next pass over the disk look for `word` too. One pass serves any number of words.
void search_expect(Search *search, const char *word);

// All that have been expected or asked about.
const GPtrArray *search_known_words(const Search *search);

typedef enum {
  ONLY_TABLEGEN = 1 << LANGUAGE_TABLEGEN,
  ALL_LANGUAGES = (2 << LANGUAGE_CXX) - 1
} Languages;

// The paths where one of the interned words may stand alone. None is read.
GPtrArray *search_paths(Search *search, Snapshot *snapshot, const GPtrArray *words,
                        Languages languages);

// The `Source *` of each.
GPtrArray *search_words(Search *search, Snapshot *snapshot, const GPtrArray *words,
                        Languages languages);

// Each `Source *` in that language where `word` stands alone, in the order of the paths.
GPtrArray *search_word(Search *search, Snapshot *snapshot, const char *word, Language language);

// Their paths, for which no file is read.
GPtrArray *search_word_paths(Search *search, Snapshot *snapshot, const char *word,
                             Language language);

// What a C++ file includes: interned, each with its opening `"` or `<`. Ends with NULL.
const char **search_includes(Search *search, Snapshot *snapshot, const char *path);

// The C++ files that may have an include that ends so, in order.
GPtrArray *search_includers(Search *search, Snapshot *snapshot, const char *tail);

// Whether a `##` stands somewhere in it.
bool search_has_paste(Search *search, Snapshot *snapshot, const char *path);

// The C++ files that have one, in order.
GPtrArray *search_pasters(Search *search, Snapshot *snapshot);

// In a tree that the cache does not know, another thread reads the tests and documents. Nothing may
// use the search, or its arena, before the arena `until` is freed.
void search_read_ahead(Search *search, Snapshot *snapshot, Arena *until);

// A caller that will ask those of most C++ files has them read first, on all cores.
void search_read_all_cxx(Search *search, Snapshot *snapshot);

#endif
