// Gives each occurrence of an old name its verdict.
#ifndef REFACTOR_FOLLOW_CLASSIFY_H
#define REFACTOR_FOLLOW_CLASSIFY_H

#include "edit/findings.h"
#include "refactor/select/group.h"
#include "rule/rule.h"

#define COLLIDE_ADVICE                                                                             \
  "choose another name, or rename that one as well; a 'merge' step makes the two one"

typedef struct {
  const Step *step;
  SymbolGroup *group;
  const char *new_name;
  // Set if the tree has the new name already: the symbols of that name. The group's anchors are
  // then the uses of the old name that dangle.
  GPtrArray *successors;
  bool names_records; // The group is a def's name, or a piece of one.
  bool is_macro_argument;
} Renaming;

// The `Renaming *` of that name whose group has the place; NULL if there is none.
const Renaming *renaming_of(Program *program, const GPtrArray *renamings, const char *name,
                            Place place);

// Completes the group of each `Renaming *`, and appends those of the names that it derives.
void renamings_complete(Program *program, GPtrArray *renamings);

// Each `Renaming *` has a complete group.
void classify_renamings(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

#endif
