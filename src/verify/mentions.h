// The weakest backing: the code of a C++ file has the item's name.
//   case Intrinsic::x_abs:  // Backs `def int_x_abs`.
#ifndef VERIFY_MENTIONS_H
#define VERIFY_MENTIONS_H

#include "repo/snapshot.h"
#include "verify/inventory.h"

// The folder whose C++ lowers the items of a root.
const char *mentions_folder(const char *root);

// Whether the file is one of those.
bool mentions_count_in(const char *path, const char *folder);

void mentions_read(Inventory *inventory, Snapshot *snapshot, const char *folder);

// Each `name` of an `OpName::name` in the folder's C++ and TableGen. NULL if one may get there in
// another way, as by a macro.
GHashTable *mentions_asked_operands(Arena *arena, Snapshot *snapshot, const char *folder);

#endif
