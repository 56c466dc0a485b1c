// A file without the function bodies that have none of a few names. Most of a large file's parse
// goes into those.
//   int f() { return 1; }  // This body goes.
//   auto g() { return 2; } // This one stays, as g's type depends on it.
#ifndef CXX_HOLLOW_H
#define CXX_HOLLOW_H

#include "base/source.h"

// The text of `source` with spaces in such bodies, so that all offsets stay. `names` is keyed by
// text.
const char *cxx_hollow(Arena *arena, const Source *source, GHashTable *names);

#endif
