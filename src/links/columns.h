// A field, the strings that name it in a table's record, and the member of the C++ struct that the
// table fills.
#ifndef LINKS_COLUMNS_H
#define LINKS_COLUMNS_H

#include "links/link.h"

// Each `Link *` between places that are spelled `name`.
const GPtrArray *links_of(Program *program, const char *name);

#endif
