// Makes a change again in a text that somebody has edited meanwhile.
//
//   from: def A : Old;    to: def A : New;    text: def A : Old;    result: def A : New;
//                                                   def Mine;               def Mine;
//
// Unlike in a merge, an edit beside a changed line is no conflict. NULL stands for no file.
#ifndef REPO_REAPPLY_H
#define REPO_REAPPLY_H

#include "base/source.h"

typedef struct {
  const Source *from, *to;
} TextChange;

bool texts_equal(const Source *a, const Source *b);

// The number of lines that only one of the two has.
size_t texts_distance(const Source *a, const Source *b);

// The interned words that the change makes rarer.
GPtrArray *reapply_removed_words(Arena *arena, TextChange change);

// Whether `text` has every word that the change adds and none that it removes, in any layout.
bool reapply_is_whole(TextChange change, const Source *text);

// Whether `text` descends from the change's result rather than from its start.
bool reapply_is_made(TextChange change, const Source *text);

// Gives `*text` the change, unless it has it. False if an edit touches one of the changed lines, or
// uses a word that the change takes out of the file.
bool reapply(Arena *arena, TextChange change, const Source **text);

#endif
