// Generated files from earlier runs, under the digest of all that made them. The cache is
// disposable, so a fault in reading or writing it is no error.
#ifndef TBLGEN_CACHE_H
#define TBLGEN_CACHE_H

#include "base/arena.h"

// Generated files are kept packed, in memory too: a large target has hundreds of megabytes.
GBytes *cache_pack(GBytes *text);

// NULL if it is damaged.
const char *cache_unpack(Arena *arena, GBytes *packed);

// NULL if there is no sound entry. Any thread may call these two.
GBytes *cache_load(const char *key);
void cache_store(const char *key, GBytes *packed);

// Removes the entries that were used longest ago, once there are too many.
void cache_trim(void);

#endif
