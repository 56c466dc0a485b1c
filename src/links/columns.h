// A field, the strings that name it in a table's record, and the member of the C++ struct that the
// table fills. These tie `Cost` of the TableGen class Op to `Cost` of the C++ struct Info:
//   def Ops : GenericTable { let FilterClass = "Op"; let CppTypeName = "Info";
//                            let Fields = ["Cost"]; }
#ifndef LINKS_COLUMNS_H
#define LINKS_COLUMNS_H

#include "links/link.h"
#include "td-eval/record.h"

typedef enum { TABLE_COLUMN, TABLE_MEMBER, TABLE_KEY, TABLE_CLASS } TableRole;

// A string by which a table's record names a field of its rows, or their class.
typedef struct {
  const char *name, *field;
  TableRole role;
  Place place; // Its literal; nowhere if an operator makes it.
} TableString;

// Each `TableString *` of a def. Without `evaluated`, only those that can be read off the text.
GPtrArray *columns_read(Arena *arena, const LinkRow *row, const TdRecord *written,
                        const EvRecord *evaluated);

// Each `Link *` between places that are spelled `name`.
const GPtrArray *links_of(Program *program, const char *name);

#endif
