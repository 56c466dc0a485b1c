// A temporary folder, for files that another program or library must read from disk.
#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include "base/diagnostics.h"

// Its path, with no symbolic link in it. NULL, with an error, if it cannot be made.
const char *scratch_make(Arena *arena, Diagnostics *diagnostics);

// Writes a file, with the folders above it. Returns why that failed, or NULL.
const char *scratch_write(Arena *arena, const char *file, const char *text, size_t length);

void scratch_remove(const char *folder);

// The descriptor of a file that has no name. Negative, with `errno`, if there is none.
int scratch_open(void);

#endif
