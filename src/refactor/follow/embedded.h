// The verdicts on the words in TableGen strings that name a renamed C++ symbol.
#ifndef REFACTOR_FOLLOW_EMBEDDED_H
#define REFACTOR_FOLLOW_EMBEDDED_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// For the renamed symbols whose names a string only helps to build: the edits that would build the
// new names. They may change other names as well.
Plan *embedded_propose(Program *program, const GPtrArray *renamings, const Plan *plan);

// Adds the verdict on each word that has the old name, and on each C++ string that is exactly the
// qualified name. `derived` has the spellings that the plan changes by itself.
void embedded_judge(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                    Verdicts *verdicts);

#endif
