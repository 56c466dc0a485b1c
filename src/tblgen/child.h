// Runs another program so that nothing of it outlives a time limit, an interrupt or this process.
#ifndef TBLGEN_CHILD_H
#define TBLGEN_CHILD_H

#include "base/arena.h"

typedef enum {
  CHILD_SUCCEEDED,
  CHILD_FAILED,  // By its own doing: an exit status, or a crash.
  CHILD_STOPPED, // It could not start, or was ended from outside.
} ChildEnd;

typedef struct {
  ChildEnd end;
  const char *how;    // As the end of a sentence: "exits with status 1".
  const char *errors; // What it wrote to standard error.
  GBytes *output;     // The arena's.
} ChildResult;

// `words` is NULL-ended. Any thread may call.
ChildResult child_run(Arena *arena, const char *const *words, const char *folder, unsigned seconds);

// Between these two, an interrupt only ends the children. The second then lets it take effect.
void child_hold_interrupts(void);
void child_release_interrupts(void);
bool child_is_interrupted(void);

#endif
