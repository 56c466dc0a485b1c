// One run of libclang, reduced to facts about a few names.
#ifndef CXX_PARSE_H
#define CXX_PARSE_H

#include "cxx/arms.h"
#include "cxx/command.h"
#include "cxx/outline.h"

// A declaration is known by its place, which is the same in every translation unit.
typedef struct {
  Place place; // The macro's name, if a macro's body or a paste spells the declared name.
  SymbolKind kind;
  const char *scope, *home;
  const char *signature; // Clang's USR.
  bool is_external;      // Other translation units can declare it again.
  bool is_local, is_definition, is_virtual;
  int arity;                           // -1 if it is no function.
  int least_arguments, most_arguments; // Of a call.
} CxxDeclaration;

typedef enum {
  CXX_DECLARES,   // `place` is that of `target`.
  CXX_REDECLARES, // The declaration at `place` is one symbol with `target`.
  CXX_OVERRIDES,
  CXX_MAY_OVERRIDE, // `target` is at `place`, and a template's argument decides a base of its
                    // class.
  CXX_HIDES,        // `target` is a member of a base.
  CXX_SPELLS,       // `place`, in the body of a macro, gives `target` its name.
  CXX_RESERVES,     // `target` is a template's parameter, which nothing within `place` may hide.
  CXX_REFERS,
  CXX_MAY_CALL, // `target` is in view, but the arguments of a dependent call may bring others.
  CXX_LOOKS_UP, // A dependent name finds `target`, or its like in a specialization of the class.
} CxxRelation;

typedef struct {
  const char *name;
  CxxRelation relation;
  Place place;
  CxxDeclaration target;
} CxxFact;

typedef enum {
  CXX_DECLARATIONS, // No function's body is read.
  CXX_BODIES,       // Those that have one of the names are.
  CXX_INSTANCES,    // All is compiled. The result has errors in place of facts.
} CxxDepth;

typedef struct {
  Snapshot *snapshot;
  const GPtrArray *changes; // Of the snapshot.
  CxxCommand command;
  GHashTable *names;          // A set of interned strings, keyed by their text.
  const GPtrArray *sightings; // Of the names, in the code that the file can reach.
  CxxDepth depth;
  bool is_for_sightings; // Facts about other places may be left out.
  CxxArms arms;          // May be empty.
  const char *probe;     // Interned text to read in place of the file. May be NULL.
  // Files of precompiled headers: one that comes first, and one that this parse makes. May be NULL.
  const char *preamble, *saves_to;
} CxxParse;

typedef struct {
  Place place; // In the tree.
  const char *text;
} CxxError;

typedef struct {
  GPtrArray *facts;
  GPtrArray *skipped;    // The `Place *` of each sighting in an arm of an #if that is not taken.
  GPtrArray *predefined; // The names that the compiler or its flags define as macros.
  GPtrArray *errors;
  GPtrArray *paths;    // The files that it read; none if libclang failed.
  GArray *other_names; // The `g_str_hash` of each name that it met, and was not asked about.
} CxxParsed;

CxxParsed *cxx_parsed_new(Arena *arena);

// Once, before any thread starts.
void cxx_parse_prepare(void);

// The arena keeps the sources of the facts. Parses with separate arenas may run at once.
CxxParsed *cxx_parse(Arena *arena, const CxxParse *parse);

// The library that parses, and its version.
const char *cxx_library(Arena *arena);

#endif
