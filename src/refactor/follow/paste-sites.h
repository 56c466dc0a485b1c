// The files whose macros may paste one of some names together.
#ifndef REFACTOR_FOLLOW_PASTE_SITES_H
#define REFACTOR_FOLLOW_PASTE_SITES_H

#include "links/meaning.h"

// Adds each interned path once. `derived` has the `Derived *` of the names.
void paste_sites_add(Program *program, Reader *reader, const GPtrArray *derived, GPtrArray *paths);

#endif
