// The words of the C++ that TableGen strings hold, each as the generated code has it.
//   def : AsmOperandClass { let Name = "Imm8"; }  // Assembles `isImm8()`, which no literal has.
#ifndef LINKS_FRAGMENTS_H
#define LINKS_FRAGMENTS_H

#include "links/home.h"

typedef struct {
  const char *name;
  Place place;        // In TableGen: the word, or else a token that it is put together from.
  bool is_assembled;  // No literal has the whole word.
  const LinkRow *row; // NULL if no row is known to compile the string.
  LinkHome *home;     // NULL if the literal alone says enough.
  GPtrArray *classes; // Globs for the class that it is compiled into; NULL for none.
  const CxxSighting *sighting; // In a source that is the fragment within a function or a class.
} Fragment;

// Finds the fragments that have one of the interned names: in the strings that spell it, and
// assembled in the `TdRoot *`, which may be NULL. One evaluation of a root serves all the names.
void fragments_gather(Program *program, const GPtrArray *names, const GPtrArray *roots);

// The same for the strings of these `Source *` only.
void fragments_gather_in(Program *program, const GPtrArray *names, const GPtrArray *sources);

// Each `Fragment *` that has been gathered for the name.
const GPtrArray *fragments_of(Program *program, const char *name);

// A `Fragment *` for each word of `code`, as the row would compile it. They have no place.
GPtrArray *fragments_read(Arena *arena, const LinkRow *row, LinkHome *home, GPtrArray *classes,
                          const char *code);

#endif
