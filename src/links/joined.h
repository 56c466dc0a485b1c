// Names that a back end joins from those of several records: an inferred register class
// `A_with_sub`, a tuple `R0_R1`. No record lists them, so they are found where they are used.
#ifndef LINKS_JOINED_H
#define LINKS_JOINED_H

#include "links/derive.h"

// A `Derived *` for each such name in the root's C++ and tests that has one of the changed
// names of records among the `Derived *` as a part.
GPtrArray *joined_find(const Deriver *deriver, LinkHome *home, const Evaluation *evaluation,
                       const GPtrArray *changes);

#endif
