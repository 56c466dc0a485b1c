// What a C++ name may be, and which declarations a use can mean, as far as tokens show. Given
// `namespace T { enum Mode { Fast }; }`, `T::Fast` and `Mode::Fast` fit, and `x.Fast` does not.
#ifndef CXX_NAMES_H
#define CXX_NAMES_H

#include "cxx/includes.h"
#include "cxx/outline.h"

// Why `name` cannot be declared, as the end of a sentence; NULL if it can.
const char *cxx_name_objection(const char *name);

// The interned scopes that can qualify a declaration: its own and, for an enumerator, the next.
GPtrArray *cxx_scopes_of(Arena *arena, const Occurrence *declaration);

// Whether the last component of `qualifier` is that of one of these.
bool cxx_is_known_in(const Occurrence *declaration, const char *qualifier);

// Whether the last component of `scope` matches that of one of the globs.
bool cxx_scope_is_among(const char *scope, const GPtrArray *globs);

typedef enum {
  CXX_FIT_NONE,
  CXX_FIT_OTHER_SCOPE, // Only if the qualifier is a derived class or an alias of its scope.
  CXX_FIT_DEPENDENT,   // A macro's expansion, a template's argument or an object's class decides.
  CXX_FIT_EXACT,
} CxxFit;

// How the form of a use fits a declaration that is not local. See CxxSighting for its parts.
CxxFit cxx_fit(const CxxSighting *use, SymbolKind kind, const char *scope, const char *home);
CxxFit cxx_fit_occurrence(const CxxSighting *use, const Occurrence *declaration);

// Whether a file sees the declaring one or, with `looks_outward`, some includer of it does.
bool cxx_can_see(CxxGraph *graph, const char *path, const char *declaring, bool looks_outward);

// Whether a file opens a namespace of that name, or has a `using` for it.
bool cxx_text_opens(const char *text, const char *name);

// Whether two of the symbols share a scope.
bool cxx_is_overloaded(const Usage *usage);

#endif
