// Which lines two versions of a file share. White space makes no difference.
#ifndef REPO_LINES_H
#define REPO_LINES_H

#include "base/source.h"

// By line, from 1: the same line of the other version, or 0 if that has none.
typedef struct {
  uint32_t *old_of_new, *new_of_old;
} LineMap;

// Either version may be NULL.
LineMap lines_compare(Arena *arena, const Source *before, const Source *after);

#endif
