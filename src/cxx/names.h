#ifndef CXX_NAMES_H
#define CXX_NAMES_H

#include "base/usage.h"

// Why `name` cannot be declared, as the end of a sentence; NULL if it can.
const char *cxx_name_objection(const char *name);

// The interned scopes that can qualify a declaration: its own and, for an enumerator, the next.
GPtrArray *cxx_scopes_of(Arena *arena, const Occurrence *declaration);

// Whether the last component of `qualifier` is that of one of these.
bool cxx_is_known_in(const Occurrence *declaration, const char *qualifier);

// Whether two of the symbols share a scope.
bool cxx_is_overloaded(const Usage *usage);

#endif
