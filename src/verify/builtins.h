// Clang lowers a builtin to the intrinsic that names it, unless its own C++ has a case for it.
//   def int_x_abs : ClangBuiltin<"__builtin_x_abs">, ...;
#ifndef VERIFY_BUILTINS_H
#define VERIFY_BUILTINS_H

#include "verify/inventory.h"
#include "verify/roots.h"
#include "verify/sheets/name-map.h"

// Each `Item *` of before whose builtin lives on, with neither an intrinsic nor such a case.
GPtrArray *builtins_orphaned(Arena *arena, Inventory *const inventories[SIDE_COUNT],
                             Snapshot *const snapshots[SIDE_COUNT], const NameMap *map);

#endif
