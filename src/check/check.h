// Finds stale names: in what a change introduces, or in a whole tree.
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "check/problem.h"
#include "program/settings.h"

typedef struct {
  const WorkTree *tree;
  Settings settings;
  const GPtrArray *rules;
  const GPtrArray *paths; // Only problems at or below these count; with none, all do.
  bool is_staged;
  const char *since; // May be NULL.
  // The `Source *` that an editor has, or NULL. What they break then counts outside `paths` too.
  const GPtrArray *buffers;
} CheckQuery;

// Each `Problem *`, in the order of the places. They mean nothing after an error.
GPtrArray *check(Request *request, const CheckQuery *query);

#endif
