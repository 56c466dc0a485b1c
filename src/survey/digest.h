// What is kept of a file once it has been read, and the shelves that keep those on disk. With its
// digest, a file is read again only if it may have a word that is sought.
#ifndef SURVEY_DIGEST_H
#define SURVEY_DIGEST_H

#include "base/disk-cache.h"
#include "repo/snapshot.h"
#include "survey/sketch.h"

// One block without pointers: this, the sketch, and the includes.
typedef struct {
  uint64_t stamp;
  uint32_t size, sketch_count;
  uint32_t include_count;
  uint32_t has_paste; // A `##` stands somewhere.
} Digest;

// The caller frees it. Any thread may call.
Digest *digest_new(const ScannedFile *file, bool is_cxx);

Sketch digest_sketch(const Digest *digest);

// Interned, each with its opening `"` or `<`. Ends with NULL.
const char **digest_includes(Arena *arena, const Digest *digest);

bool digest_may_include(const Digest *digest, const char *tail);

// Those of one language in one tree, by their stamps.
typedef struct Shelves Shelves;

Shelves *shelves_open(Arena *arena, DiskCache *cache, const WorkTree *tree, Language language);
bool shelves_are_empty(const Shelves *shelves);
const Digest *shelves_find(const Shelves *shelves, uint64_t stamp);

// Writes the shelves to which `fresh` adds. `current` has every `Digest *` that is still in use;
// with `is_whole` the others are dropped.
void shelves_save(Shelves *shelves, const GPtrArray *fresh, const GPtrArray *current,
                  bool is_whole);

#endif
