// A name as a row of words, whatever its case convention: `CrossWind`, `cross_wind`, `CROSSWIND`.
#ifndef BASE_NAME_PARTS_H
#define BASE_NAME_PARTS_H

#include "base/arena.h"

// Whether a word may end or start at `offset`, as at each bar of `get|GPR|Class|32|_|ADD|rr`.
bool name_has_edge(const char *text, size_t offset);

// Puts a `_` between the words of the text from `start` on. Digits stay with the word before them.
void name_split(GString *text, size_t start);

// Appends the letters, in lower case, and the digits.
GString *name_fold(GString *output, const char *text, size_t length);

// Whether it is unlikely to turn up by chance, in any case. `ADD`, `R12` and `Size` are not.
bool name_is_distinctive(const char *name);

// Its interned spellings in lower case: as it is, and with each usual mark between its words.
GPtrArray *name_variants(Arena *arena, const char *name);

// What `other` becomes if it is named after `old`, in its own case convention. Interned; NULL if it
// lacks the words that change. From `FeatureSlowLea` to `FeatureFastLea`, `slow-lea` is `fast-lea`.
const char *name_carry(const char *old, const char *new, const char *other);

#endif
