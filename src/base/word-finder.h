// Looks for many words at once in a text.
#ifndef BASE_WORD_FINDER_H
#define BASE_WORD_FINDER_H

#include "base/arena.h"

typedef struct WordFinder WordFinder;

// A word must stand alone, and have its case. A loose one is found in any case, and within others.
const char *word_loosen(const char *text);
static inline bool word_is_loose(const char *word) { return *word == '\1'; }
static inline const char *word_text(const char *word) { return word + word_is_loose(word); }

// For the interned words from `first` on, of which there is at least one.
WordFinder *word_finder_new(Arena *arena, const GPtrArray *words, guint first);

// Shows each place where one stands, in no order. `text` has a NUL after its end. Any thread may
// call.
typedef void (*WordVisitor)(const char *word, size_t offset, void *context);
void word_finder_each(const WordFinder *finder, const char *text, size_t length, WordVisitor visit,
                      void *context);

// The set of those words; NULL for none. The caller frees it.
GHashTable *word_finder_run(const WordFinder *finder, const char *text, size_t length);

#endif
