// What an arena is made of, for arena.c and checkpoint.c.
#ifndef BASE_ARENA_PARTS_H
#define BASE_ARENA_PARTS_H

#include "base/arena.h"

typedef struct {
  void *object;
  GDestroyNotify destroy; // NULL for mapped pages.
  size_t size;            // Of a block of the arena's memory; else 0.
} Owned;

struct Arena {
  char *next;
  size_t room, block_size, size;
  GArray *owned;
};

// Destroys all but the first `kept` things that it owns, the newest first.
void arena_release(Arena *arena, guint kept);

#endif
