// --interactive: the user settles the unresolved places, on standard input and standard error.
#ifndef PRINT_ASK_H
#define PRINT_ASK_H

#include "refactor/migrate.h"

// A `Decision *` for each answer. The questions end early at `q`, or at the end of the input.
GPtrArray *ask_decisions(Arena *arena, const Migration *migration);

#endif
