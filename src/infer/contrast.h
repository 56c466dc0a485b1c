// The changed files of two commits, aligned, and a count of the names that took others' places.
#ifndef INFER_CONTRAST_H
#define INFER_CONTRAST_H

#include "infer/declarations.h"
#include "repo/revision.h"

typedef struct {
  const FilePair *pair;
  const Alignment *alignment; // NULL for a test or a document, until it is asked for.
  GPtrArray *olds, *news;     // The `Declaration *` of each side; NULL for those too.
  Arena *arena;
} ComparedFile;

typedef struct {
  const char *old, *new;
  unsigned count;
} Substitute;

typedef struct {
  Arena *arena;
  GPtrArray *files;
  GHashTable *by_old_path;
  GHashTable *substitutes; // Old name -> its `Substitute *`.
  GPtrArray *all_substitutes;
  GHashTable *by_letters; // An index of those.
  GHashTable *lost;       // Name -> how many of its places the change takes away.
} Contrast;

Contrast *contrast_new(Arena *arena, const GPtrArray *pairs);

// NULL if the file has not changed.
const Alignment *contrast_alignment(const Contrast *contrast, const char *old_path);

// The `Substitute *` whose old name holds `name`, or is its end, in any case.
GPtrArray *contrast_substitutes_like(Arena *arena, const Contrast *contrast, const char *name);

// How often `new` took the place of `old`.
unsigned contrast_votes(const Contrast *contrast, const char *old, const char *new);

static inline unsigned contrast_losses(const Contrast *contrast, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(contrast->lost, name));
}

// Whether renames are looked for in the file. The input of a test only follows them.
bool contrast_reads(const char *path);

#endif
