// A few hundred bytes that tell which words a text cannot have: a Bloom filter of every other run
// of four bytes, without their case. `FeatureVIS3` is not in a file that lacks `evis` and `vis3`.
#ifndef SURVEY_SKETCH_H
#define SURVEY_SKETCH_H

#include "base/arena.h"

typedef struct {
  const uint64_t *bits;
  uint32_t count; // A power of two; 0 for a text that has nothing.
} Sketch;

// Appends its `uint64_t`, and returns their count.
uint32_t sketch_append(GByteArray *output, const char *text, size_t length);

// For the words of a word finder. NULL if sketches would rule out no file, or
// asking them would take longer than reading.
typedef struct SketchQuery SketchQuery;
const SketchQuery *sketch_query_new(Arena *arena, const GPtrArray *words);

bool sketch_may_have(Sketch sketch, const SketchQuery *query);

#endif
