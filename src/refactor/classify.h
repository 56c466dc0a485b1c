// Gives each occurrence of an old name its verdict.
#ifndef REFACTOR_CLASSIFY_H
#define REFACTOR_CLASSIFY_H

#include "refactor/findings.h"
#include "refactor/rule.h"
#include "refactor/target.h"

typedef struct {
  const Step *step;
  Target *target;
  const char *new_name;
  // Set if the tree has the new name already: the symbols of that name. The target's anchors are
  // then the uses of the old name that dangle.
  GPtrArray *successors;
  bool names_records; // The target is a def's name, or a piece of one.
  bool is_macro_argument;
  const char *link; // Set if no step asks for it, but this link does.
} Renaming;

// Completes the target of each `Renaming *`, and appends those of the names that it derives.
void renamings_complete(Program *program, GPtrArray *renamings);

// Each `Renaming *` has a complete target.
void classify_renamings(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

#endif
