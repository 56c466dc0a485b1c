// What the stages of `cxx_resolve` share.
#ifndef CXX_RESOLVER_H
#define CXX_RESOLVER_H

#include "cxx/resolve.h"

typedef struct {
  Occurrence *occurrence;
  CxxDeclaration details;
  const CxxSighting *sighting; // NULL outside the tree, and where a macro spells the name.
  bool has_base, is_foreign;
  bool has_open_base; // See CXX_MAY_OVERRIDE.
} Declared;

typedef struct {
  Usage *usage;
  Snapshot *snapshot;
  CxxGraph *graph;
  const CxxEvidence *evidence;
  GHashTable *sighting_at, *declared_at;
  GPtrArray *declared;
  GPtrArray *shared;     // Those that are not local,
  GHashTable *locals_in; // and the others by path.
  const CxxSighting *viewer;
  GPtrArray *in_view; // What `viewer` can reach, as can most sightings of its file.
} Resolver;

static inline const char *path_of(const Declared *declared) {
  return declared->details.place.source->path;
}

// joins.c: declarations of one symbol that no single parse has seen as such.
void resolver_join_across_units(Resolver *resolver);
void resolver_join_across_arms(Resolver *resolver);
void resolver_join_across_open_bases(Resolver *resolver);

// For each `Occurrence *`. True if there are none.
bool are_one_symbol(Usage *usage, const GPtrArray *declarations);

// A virtual method that one with an open base would override, given that base; NULL if none.
const Declared *resolver_possible_base(Resolver *resolver, const Declared *method);

// clashes.c
void resolver_find_clashes(Resolver *resolver);

#endif
