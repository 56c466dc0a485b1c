// Which files hold a word. This decides what gets parsed, so it runs before everything else.
#ifndef STORE_SEARCH_H
#define STORE_SEARCH_H

#include "repo/snapshot.h"

// Remembers what it found on disk, for all snapshots over that disk.
typedef struct Search Search;

Search *search_new(Arena *arena);

// Has the next pass over the disk look for `word` too. One pass serves any number of words.
void search_expect(Search *search, const char *word);

// The paths, in any language, where one of the interned words may stand alone. None is read.
GPtrArray *search_paths(Search *search, Snapshot *snapshot, const GPtrArray *words);

// The `Source *` of each.
GPtrArray *search_words(Search *search, Snapshot *snapshot, const GPtrArray *words);

// Each `Source *` in that language where `word` stands alone, in the order of the paths.
GPtrArray *search_word(Search *search, Snapshot *snapshot, const char *word, Language language);

#endif
