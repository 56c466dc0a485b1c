// Generated files are kept packed, in memory and on disk: a large target has hundreds of megabytes.
#ifndef TBLGEN_PACK_H
#define TBLGEN_PACK_H

#include "base/arena.h"

GBytes *pack_text(GBytes *text);

// NULL if it is damaged.
const char *unpack_text(Arena *arena, GBytes *packed);

#endif
