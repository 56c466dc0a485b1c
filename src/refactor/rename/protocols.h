// Names by which the language or its library call a program's code, so that no use spells them.
//   for (int slot : ring)  // Calls ring.begin() and ring.end().
#ifndef REFACTOR_RENAME_PROTOCOLS_H
#define REFACTOR_RENAME_PROTOCOLS_H

#include "base/usage.h"

bool cxx_may_be_used_unspelled(const char *name, const Occurrence *declaration);

#endif
