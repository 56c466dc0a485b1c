// From C++ to TableGen: the words in strings that name a hand-written symbol.
#ifndef LINKS_EMBEDDED_H
#define LINKS_EMBEDDED_H

#include "links/bind.h"
#include "links/link.h"

// All that is known about one word in TableGen.
typedef struct {
  const Fragment *first;
  GPtrArray *fragments, *bindings; // In step: a fragment stands once for each of its bindings.
  bool is_settled;
  Link *link; // NULL unless all that it names must have one name.
} EmbeddedWord;

// Adds each `TdRoot *` beside or above a C++ file, whose code may put its names together.
void embedded_add_roots(Program *program, const char *path, GPtrArray *roots);

// Each `EmbeddedWord *` among the fragments that have been gathered for the name.
const GPtrArray *embedded_words(Program *program, const char *name);

// Has libclang decide a binding that tokens have left in doubt.
void embedded_settle(Program *program, const Fragment *fragment, Binding *binding);

// Whether such a word can name the symbol.
bool embedded_can_name(const Symbol *symbol);

// The reason and the link's id for a finding at the word.
const Reason *embedded_reason(Arena *arena, const Fragment *fragment);
const char *embedded_link_id(const Fragment *fragment);

// Whether some declaration fits the word of a TableGen string.
bool embedded_is_bound(Program *program, Place word);

#endif
