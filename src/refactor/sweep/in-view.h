// What the tokens of all that a C++ file includes say of some identifiers.
#ifndef REFACTOR_SWEEP_IN_VIEW_H
#define REFACTOR_SWEEP_IN_VIEW_H

#include "refactor/sweep/reach.h"

typedef struct InView InView;

// For the interned `names`, of which there is at least one.
InView *in_view_new(Arena *arena, Program *program, const GPtrArray *names);

// Whether hand-written code accounts for a use: it declares the name, or has it where the reach's
// generated code is out of sight. With `is_strict`, only a declaration in the very scope counts.
bool in_view_explains(InView *view, Reach *reach, const CxxSighting *use, bool is_strict);

#endif
