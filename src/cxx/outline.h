// What the tokens alone say about each place where a name stands. This is a thousand times cheaper
// than a parse. It picks the files to parse, and it stands in where the parser has no answer.
//   namespace a { struct S { void f(); }; }  // `f` looks like a method in the scope "a::S".
#ifndef CXX_OUTLINE_H
#define CXX_OUTLINE_H

#include "base/tokens.h"
#include "base/usage.h"

typedef struct {
  Place place;
  Role role;               // ROLE_UNDECLARED for code that may name a symbol.
  SymbolKind kind;         // Set if it looks like a declaration.
  const char *scope;       // The namespaces, classes, enum and function around it. Interned.
  const char *home;        // The same without an unscoped enum: where the name must be unique.
  const char *qualifier;   // The `A::B` of `A::B::name`; NULL if there is none.
  uint32_t function;       // Tells apart the functions of a file; 0 outside any.
  uint32_t block;          // The same for braces.
  uint32_t condition, arm; // The same for the innermost #if, and for its arms.
  const char *macro;       // The one whose definition it is in.
  int arguments;           // Of a call; -1 if it is none, or they cannot be counted.
  bool is_member_access;
  bool is_using;                // The last word of a using-declaration.
  bool is_argument;             // All that stands between two of `(`, `,` and `)`.
  bool is_dependent;            // In a template or in a macro's definition.
  bool has_dependent_qualifier; // As in `T::name`.
  bool in_macro;
  bool in_class; // In a class or in a method, where members need no qualifier.
  bool overrides;
} CxxSighting;

// Whether it looks like a declaration, outside any function.
static inline bool cxx_declares_nonlocal(const CxxSighting *sighting) {
  return sighting->kind && !sighting->function;
}

// A `CxxSighting *` for each place where `name` stands alone.
GPtrArray *cxx_outline(Arena *arena, const Source *source, const char *name);

// The same for each identifier that is a key of `names`, or with NULL for all.
GPtrArray *cxx_outline_among(Arena *arena, const Source *source, GHashTable *names);

// The same for each `Place *`, which are in order, and for one.
GPtrArray *cxx_outline_places(Arena *arena, const Source *source, const GPtrArray *words);
CxxSighting *cxx_outline_at(Arena *arena, Place word);

// The same for every word within `range` that looks like a declaration.
GPtrArray *cxx_outline_declarations(Arena *arena, Place range);

// Whether it is the name of a class or an enum that has a body.
bool cxx_defines_type(const CxxSighting *sighting);

// The `A::B` of a string that is exactly "A::B::name"; NULL for any other sighting.
const char *cxx_quoted_qualifier(const CxxSighting *sighting);

// The last component of "a::b".
const char *cxx_scope_tail(const char *scope);

#endif
