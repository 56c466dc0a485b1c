// The C++ struct that a table's rows are generated into. Several targets may have a struct of one
// name, so it is the one defined nearest to the table. Each returns NOWHERE if none is.
#ifndef LINKS_ROW_STRUCT_H
#define LINKS_ROW_STRUCT_H

#include "program/program.h"

Place row_struct_type(Program *program, const char *type, const char *table_path);

// The member may be inherited.
Place row_struct_member(Program *program, const char *type, const char *member,
                        const char *table_path);

#endif
