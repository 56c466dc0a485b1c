// Results that outlast the process, in one SQLite file under $XDG_CACHE_HOME/tdrefactor. The file
// is disposable, so a fault in reading or writing it is no error. Any thread may call.
#ifndef BASE_DISK_CACHE_H
#define BASE_DISK_CACHE_H

#include "base/arena.h"

typedef struct DiskCache DiskCache;

enum { DISK_CACHE_LIMIT = 1 << 30 };

// The file is opened on first use. Above `limit` bytes, what was used longest ago is dropped.
DiskCache *disk_cache_new(Arena *arena, size_t limit);

// NULL if this build of the program has stored nothing sound under the key.
GBytes *disk_cache_get(DiskCache *cache, Arena *arena, const char *key);
void disk_cache_put(DiskCache *cache, const char *key, const void *data, size_t size);

// A key of fixed length for all that a result depends on.
char *disk_cache_key(Arena *arena, const char *kind, const void *data, size_t size);

#endif
