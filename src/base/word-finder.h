// Looks for many words at once in a text.
#ifndef BASE_WORD_FINDER_H
#define BASE_WORD_FINDER_H

#include "base/arena.h"

typedef struct WordFinder WordFinder;

// For the interned words from `first` on, of which there is at least one.
WordFinder *word_finder_new(Arena *arena, const GPtrArray *words, guint first);

// The set of those that stand alone in `text`, which has a NUL after its end; NULL for none. The
// caller frees it. Any thread may call.
GHashTable *word_finder_run(const WordFinder *finder, const char *text, size_t length);

#endif
