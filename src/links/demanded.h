// From TableGen to hand-written C++: the symbols whose names a changed string calls for.
#ifndef LINKS_DEMANDED_H
#define LINKS_DEMANDED_H

#include "links/derive.h"
#include "refactor/classify.h"

// A `Renaming *` for each such symbol among the `Derived *`; one that cannot follow is unresolved.
// A member that changed code declares is appended to `derived`.
GPtrArray *demanded_renamings(Program *program, GPtrArray *derived, guint first, const Step *step,
                              Verdicts *verdicts);

#endif
