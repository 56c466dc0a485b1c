// From TableGen to hand-written C++: the symbols whose names a changed string calls for.
#ifndef REFACTOR_FOLLOW_DEMANDED_H
#define REFACTOR_FOLLOW_DEMANDED_H

#include "links/derive.h"
#include "refactor/follow/classify.h"

// A `Renaming *` for each such symbol among the `Derived *`; one that cannot follow is unresolved.
// A member that changed code declares, or a name that a macro may, is appended to `derived`.
GPtrArray *demanded_renamings(Program *program, GPtrArray *derived, guint first, const Step *step,
                              Verdicts *verdicts);

// Makes those of the proposed edits that change no demanded name but the renamed ones, no record's
// name, and nothing that users see.
void demanded_accept(Program *program, const Plan *proposals, const GPtrArray *renamings,
                     Verdicts *verdicts);

#endif
