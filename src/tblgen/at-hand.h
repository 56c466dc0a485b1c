// Runs of whichever generators happen to be at hand. Without one, an answer is only less sharp.
#ifndef TBLGEN_AT_HAND_H
#define TBLGEN_AT_HAND_H

#include "tblgen/generate.h"

typedef struct Generators Generators;

Generators *generators_new(Arena *arena, Program *program);

bool generators_have(Generators *generators, const Recipe *recipe);

// As `generator_plan`; NULL if the recipe's program is not at hand. `is_new` may be NULL.
const Run *generators_plan(Generators *generators, const TdRootOutline *root, const Recipe *recipe,
                           bool *is_new);

// Performs all the runs, once.
void generators_perform(Generators *generators);

#endif
