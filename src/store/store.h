// Results that are costly to make, by the content that they are made from. Output never depends on
// what is here: a result that nobody holds may be dropped at any moment, and is made again.
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/disk-cache.h"
#include "base/request.h"

typedef struct Store Store;

// It lives as long as the arena. `budget` is the most bytes to spend on results that nobody holds.
Store *store_new(Arena *arena, size_t budget);

// For the results that are worth keeping from one process to the next.
DiskCache *store_disk(const Store *store);

typedef enum {
  STORED_SURVEY,
  STORED_SYNTAX,
  STORED_ROOT,
  STORED_EVALUATION,
  STORED_FAULTS,
  STORED_CXX_FACTS
} StoredKind;

// All that a result depends on. A part is a number, an interned string, a Source or a stored
// result. The result must keep the last two, or their addresses could come to mean another content.
GArray *store_key(Arena *arena, StoredKind kind);
void store_key_add(GArray *key, uintptr_t part);
void store_key_add_list(GArray *key, const GPtrArray *parts);

// Makes a result, which is not NULL, in an arena of its own.
typedef void *(*StoreMaker)(Arena *arena, void *context);

// The result under that key, which `holder` holds from now on. If there is none, it is made; or
// with no `make`, this returns NULL. Threads may share a holder, and share one making of one key.
// What is made while `request` is cancelled is handed to nobody later.
void *store_get(Store *store, Arena *holder, const GArray *key, StoreMaker make, void *context,
                const Request *request);

// Has `holder` hold a result too.
void store_keep(Store *store, Arena *holder, const void *result);

// Whether a result is there, or is being made.
typedef enum { STORE_ABSENT, STORE_MAKING, STORE_READY } StoreState;
StoreState store_state(Store *store, const GArray *key);

#endif
