// Which words in strings a change renames. Most edits of a string give it another value, so a word
// counts only if something besides that edit treats it as a name.
#ifndef INFER_STRINGS_H
#define INFER_STRINGS_H

#include "infer/pairing.h"

// A `Candidate *` for each place.
GPtrArray *strings_renamed(const Contrast *contrast, const Pairing *pairing);

#endif
