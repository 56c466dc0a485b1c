// Takes an arena back to an earlier state, so that several continuations can share one beginning.
// Its memory gets its bytes back, and so do the lists, arrays and tables that it owns. Whatever
// else it had then must not have changed.
#ifndef BASE_CHECKPOINT_H
#define BASE_CHECKPOINT_H

#include "base/arena.h"

typedef struct Checkpoint Checkpoint;

Checkpoint *checkpoint_take(Arena *holder, Arena *arena);

// Also frees all that the arena has gained since.
void checkpoint_restore(const Checkpoint *checkpoint);

#endif
