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

// The lines from `first` up to `end` of each version differ. One of the two may be empty.
typedef struct {
  uint32_t old_first, old_end, new_first, new_end;
} Hunk;

// Each `Hunk *`, in order.
GPtrArray *lines_hunks(Arena *arena, const Source *before, const Source *after);

// The text of the lines from `first` up to `end`, with their line ends.
Place lines_place(const Source *source, uint32_t first, uint32_t end);

#endif
