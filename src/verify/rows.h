// Backing by searchable tables and instruction mappings, as the real tblgen has written them.
//   { PseudoVADD_M1, VADD },  // The pseudo has a row, and the cell VADD in it.
#ifndef VERIFY_ROWS_H
#define VERIFY_ROWS_H

#include "verify/inventory.h"

// `generated` is the output of the back end for that kind. Returns the name of a table that the
// records have and the output lacks; NULL if all are read.
const char *rows_read(Inventory *inventory, BackingKind kind, const char *generated);

#endif
