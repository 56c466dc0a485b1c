// Migrates a version of a file by the example of others, without binding or evaluating it.
#ifndef FORK_TRANSFER_H
#define FORK_TRANSFER_H

#include "refactor/migrate.h"

// One version of a file that has really been migrated.
typedef struct {
  const Source *before, *after;
  const Plan *renames; // Of `before`; NULL if the file has had other edits too.
} MigratedFile;

// What tells a line that a migration might edit from one that it cannot.
typedef struct Clues Clues;
Clues *clues_new(Arena *arena);
void clues_add(Clues *clues, const Migration *migration);

// `examples` has the `MigratedFile *` of the source's path. Sets `*is_doubtful` if text that none
// of them has might need an edit; that text stays.
const Source *transfer(Arena *arena, const Source *source, const GPtrArray *examples,
                       const Clues *clues, bool *is_doubtful);

#endif
