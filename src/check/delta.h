// A change, line by line.
#ifndef CHECK_DELTA_H
#define CHECK_DELTA_H

#include "repo/lines.h"
#include "repo/revision.h"

typedef struct {
  const char *path;
  const Source *before, *after; // NULL on the side that lacks it.
  LineMap lines;
  GPtrArray *added; // The `Place *` of each line that the change wrote.
} FileDelta;

typedef struct {
  GPtrArray *files;
  GHashTable *by_path;
  GPtrArray *added_words; // The interned identifiers on the lines that it wrote.
} Delta;

Delta *delta_new(Arena *arena, const GPtrArray *pairs);

// The line that a place was on before the change; 0 if the change wrote it.
uint32_t delta_old_line(const Delta *delta, Place after);

// The line that a place is on after the change; 0 if the change took it away.
uint32_t delta_new_line(const Delta *delta, Place before);

bool delta_deletes_header(const FileDelta *file);

#endif
