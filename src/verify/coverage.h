// What a change touches and no run of tblgen would read. Passing over that must not look like a
// pass.
#ifndef VERIFY_COVERAGE_H
#define VERIFY_COVERAGE_H

#include "verify/roots.h"

// The changed paths of TableGen, other than tests, that none of the `ChosenRoot *` holds.
GPtrArray *coverage_gaps(Arena *arena, const RootChoice *choice, const GPtrArray *changed,
                         const GPtrArray *roots);

// Refuses each call in a CMake file whose root the change has taken away, or that names none.
void coverage_check_builds(Arena *arena, const RootChoice *choice, const GPtrArray *changed,
                           Diagnostics *diagnostics);

#endif
