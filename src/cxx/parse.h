// One run of libclang, reduced to facts about a few names.
#ifndef CXX_PARSE_H
#define CXX_PARSE_H

#include "base/kinds.h"
#include "cxx/command.h"

// A declaration is known by its place, which is the same in every translation unit.
typedef struct {
  Place place; // The macro's name, if a macro's body or a paste spells the declared name.
  SymbolKind kind;
  const char *scope, *home;
  const char *signature; // Clang's USR.
  bool is_external;      // Other translation units can declare it again.
  bool is_local, is_definition;
} CxxDeclaration;

typedef enum {
  CXX_DECLARES,   // `place` is that of `target`.
  CXX_REDECLARES, // The declaration at `place` is one symbol with `target`.
  CXX_OVERRIDES,
  CXX_REFERS,
} CxxRelation;

typedef struct {
  const char *name;
  CxxRelation relation;
  Place place;
  CxxDeclaration target;
} CxxFact;

typedef struct {
  Snapshot *snapshot;
  const GPtrArray *changes; // Of the snapshot.
  CxxCommand command;
  GHashTable *names; // A set of interned strings, keyed by their text.
  bool with_bodies;
} CxxParse;

typedef struct {
  GPtrArray *facts;
  GPtrArray *paths; // The files that it read; none if libclang failed.
} CxxParsed;

// Once, before any thread starts.
void cxx_parse_prepare(void);

// The arena keeps the sources of the facts. Parses with separate arenas may run at once.
CxxParsed *cxx_parse(Arena *arena, const CxxParse *parse);

// The library that parses, and its version.
const char *cxx_library(Arena *arena);

#endif
