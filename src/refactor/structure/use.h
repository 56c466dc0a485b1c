// What the syntax around a value does with it. An argument is converted to its parameter's type,
// and parsed on its own. Where it takes the parameter's place, neither holds.
//   {op, 0b1} with op = 1                        {0b001, 0b1}
#ifndef REFACTOR_STRUCTURE_USE_H
#define REFACTOR_STRUCTURE_USE_H

#include "refactor/structure/scope.h"

typedef enum {
  AS_OTHER,
  AS_CONVERTED, // Gives it to a field or a parameter.
  AS_OPERAND,   // Needs a type, which `?` lacks.
  AS_BASE,      // Takes a field of it.
  AS_INDEXED,   // Takes elements of it. tblgen would expect their type of a literal list.
  AS_SLICED,    // Takes bits of it, which an `int` only has once it is known.
  AS_BITS,      // Takes as many bits as its type has.
  AS_DAG_OPERATOR,
  AS_DAG_OPERAND,
  AS_FIRST_PIECE,
  AS_PIECE, // Reads a global name as text.
  AS_NAME,  // The same, in a record's name.
} Use;

// If the node `top` is set, that stands in another place than its own, which is `of_top`.
Use use_at(TdSite site, const TdNode *top, Use of_top);

// The type that the value must be cast to for tblgen's parser to take it there; NULL if none. It is
// empty if it is not known.
const char *use_cast_for(const Bound *bound, Use use);

#endif
