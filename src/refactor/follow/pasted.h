// Names that C++ builds in macros: with `##`, or by putting a qualifier before an argument.
//   #define CASE(N) case Toy::N##_rr:            `CASE(ADD)` is a use of `ADD_rr`
#ifndef REFACTOR_FOLLOW_PASTED_H
#define REFACTOR_FOLLOW_PASTED_H

#include "links/meaning.h"
#include "refactor/select/select.h"

// Edits the argument or the piece that changes exactly the renamed names; otherwise the macro and
// its call are unresolved. `paths` are files to expand besides those that paste a fitting name.
// Returns the set of the arguments that have their verdict. A name that an edited argument also
// declares is appended to `offspring`, as a `Derived *`.
GHashTable *pasted_follow(Program *program, Reader *reader, GHashTable *by_spelling,
                          const GPtrArray *paths, GPtrArray *offspring, Verdicts *verdicts);

// Adds, once each, the paths of the files whose macros may paste one of the `Derived *` together.
void paste_sites_add(Program *program, Reader *reader, const GPtrArray *derived, GPtrArray *paths);

// The macro arguments with that name that the selector finds and a macro pastes; NULL if none.
SymbolGroup *pasted_arguments(Program *program, const char *name, const Selector *selector);

#endif
