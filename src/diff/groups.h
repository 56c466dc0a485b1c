// Compares the records of one root, and adds what differs to the groups of all roots.
#ifndef DIFF_GROUPS_H
#define DIFF_GROUPS_H

#include "diff/causes.h"
#include "diff/content.h"
#include "diff/diff.h"

typedef struct {
  Arena *arena;
  const NameMap *map;
  EditedLines *edited;
  GPtrArray *all;
  GHashTable *by_key; // Keyed by text, like the next.
  GHashTable *listed; // Many roots have the same records.
} ChangeGroups;

// The evaluation is NULL on a side that lacks the root.
void groups_add_root(ChangeGroups *groups, const char *root,
                     const Evaluation *const evaluations[2]);

#endif
