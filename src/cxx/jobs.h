// Runs parses on all cores, or takes their results from the store.
#ifndef CXX_JOBS_H
#define CXX_JOBS_H

#include "cxx/preamble.h"

typedef struct {
  Store *store;
  Arena *holder; // Of the stored parses.
  const Request *request;
  Search *search;
  CxxGraph *graph;
  GPtrArray *preambles;
} CxxRunner;

typedef struct {
  CxxParse parse;
  GArray *key;           // NULL if the content of a file is not known.
  Arena *arena;          // Then has the result.
  const char *saved_as;  // Its key on disk. May be NULL too.
  CxxPreamble *preamble; // May be NULL.
  const CxxParsed *result;
} CxxJob;

// Those of the `CxxJob *` that have got a result: all, unless the request is cancelled.
GPtrArray *cxx_jobs_run(Arena *arena, CxxRunner *runner, GPtrArray *jobs);

#endif
