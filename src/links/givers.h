// The names through which a file can get an object of a class without naming that class.
//   FireOp getFiring();    struct State { FireOp last; };    using Hot = FireOp;
#ifndef LINKS_GIVERS_H
#define LINKS_GIVERS_H

#include "program/program.h"

// What headers and the C++ in TableGen declare so.
GHashTable *givers_of(Arena *arena, Program *program, const char *class);

bool givers_have_alias(GHashTable *givers, const char *name);
bool givers_are_used(GHashTable *givers, const Source *source);

#endif
