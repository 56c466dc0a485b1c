// Who may read a declaration by its name, apart from the TableGen that spells it.
#ifndef UNUSED_READERS_H
#define UNUSED_READERS_H

#include "unused/unused.h"

// Each returns the `Unused *` that are left.

// Lookups, tables and generators, in the evaluations of the `TdRoot *`.
GPtrArray *readers_in_records(Program *program, const GPtrArray *roots,
                              const GPtrArray *candidates);

// C++, tests and scripts, and the names that upstream's tblgen is known to look up.
GPtrArray *readers_in_code(Program *program, const GPtrArray *candidates);

// Only TableGen can name the others.
static inline bool unused_is_seen_by_tblgen(const Unused *unused) {
  return unused->kind == KIND_CLASS || unused->kind == KIND_DEF || unused->kind == KIND_FIELD;
}

#endif
