// The classes, defs and fields that tblgen's back ends look up by name.
#ifndef REFACTOR_FOLLOW_EMITTERS_H
#define REFACTOR_FOLLOW_EMITTERS_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// Edits the strings of the tree's back ends that clearly name a renamed symbol. In a tree that has
// no back ends, refuses the names that the tables list.
void emitters_follow(Program *program, const GPtrArray *renamings, Verdicts *verdicts);

// Says that tblgen must be rebuilt, if so, and warns where a back end tests a part of a name.
void emitters_conclude(Program *program, const GPtrArray *derived, Verdicts *verdicts);

#endif
