// The hand-written declarations that a word of a fragment can mean.
//   def : Predicate<"Subtarget->hasVIS()">;  // SparcSubtarget::hasVIS, and no other target's
#ifndef LINKS_BIND_H
#define LINKS_BIND_H

#include "links/fragments.h"

// What it means in one file that includes the generated code.
typedef struct {
  const LinkHost *host;    // NULL if no such file is known.
  GPtrArray *declarations; // Place *: of one symbol, or of several if it is not certain.
  bool is_certain;
  bool is_likely; // They are in the class that the row or the receiver points to.
} Binding;

// A `Binding *` for each host in which some declaration fits. This takes only tokens.
GPtrArray *bind_fragment(Program *program, const Fragment *fragment);

// Has libclang read the fragment within its class. That may make the binding certain, or empty.
void bind_by_parsing(Program *program, const Fragment *fragment, Binding *binding);

#endif
