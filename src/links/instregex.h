// Which instructions an operand of `instregex` picks. It must match at the start of a name:
//   (instregex "ADD(rr|ri)") picks ADDrr and ADDri8, and not VADDrr.
#ifndef LINKS_INSTREGEX_H
#define LINKS_INSTREGEX_H

#include "base/arena.h"

#define INSTREGEX_OPERATOR "instregex"
#define INSTREGEX_CLASS "Instruction"

typedef struct Instregex Instregex;

Instregex *instregex_new(Arena *arena, const char *pattern);

// A pattern that tblgen rejects picks nothing.
bool instregex_picks(Instregex *instregex, const char *name);

// A text that each name which it picks has; it may be empty.
const char *instregex_core(const Instregex *instregex);

#endif
