// Declarations that can be deleted without a change to any generated file's meaning. All doubts
// count for keeping: a namesake in the root, in C++ or in a test is taken for a use.
#ifndef UNUSED_UNUSED_H
#define UNUSED_UNUSED_H

#include "refactor/migrate.h"

typedef struct {
  SymbolKind kind;
  const char *name;
  const TdFile *file;
  const TdNode *node; // The statement, or the parameter.
} Unused;

static inline Place unused_place(const Unused *unused) {
  return td_content(unused->file, td_child(unused->node, TD_AS_NAME));
}

// Each `Unused *` at or below the paths, or with none anywhere, in the order of the places.
GPtrArray *unused_find(Program *program, const GPtrArray *paths);

// Takes them away, and all that only they have used, and proves that the other records stay the
// same. Its findings are the declarations. NULL if it is refused.
Migration *unused_remove(Program *program, const GPtrArray *paths, bool proves);

#endif
