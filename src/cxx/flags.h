// A build's flags are for its own compiler, which may be newer than libclang, or be GCC.
#ifndef CXX_FLAGS_H
#define CXX_FLAGS_H

#include "base/arena.h"

// The flag if libclang takes it for `language`, as in "-xc++". Else the nearest that it takes, such
// as -std=c++2b for -std=c++23, or NULL. `known` keeps the answers.
const char *cxx_flag_accepted(GHashTable *known, const char *language, const char *flag);

#endif
