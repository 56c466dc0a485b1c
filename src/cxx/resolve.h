// From sightings and libclang's facts to the usage of one name.
#ifndef CXX_RESOLVE_H
#define CXX_RESOLVE_H

#include "cxx/macros.h"
#include "cxx/parse.h"

typedef struct {
  const char *name;
  const GPtrArray *sightings;
  GPtrArray *facts;
  GHashTable *parsed; // The paths that a parse has read with this name in mind.
  GHashTable *failed; // Those that a parse should have read when it crashed.
  CxxMacros *macros;
} CxxEvidence;

Usage *cxx_resolve(Arena *arena, Snapshot *snapshot, CxxGraph *graph, const CxxEvidence *evidence,
                   bool with_clashes);

// Whether a sighting can name something that only the includers of its file see.
bool cxx_looks_outward(const CxxSighting *sighting);

#endif
