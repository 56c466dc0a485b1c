// The strings by which a table's record names the class of its rows, and their fields.
//   let FilterClass = "Op"; // The class Op must exist,
//   let Fields = ["Cost"];  // and its defs must have `Cost`.
#ifndef CHECK_TABLES_H
#define CHECK_TABLES_H

#include "check/problem.h"
#include "links/home.h"

// Adds a problem for each that names nothing.
void tables_check(Arena *arena, const LinkTable *links, const LinkHome *home,
                  const Evaluation *evaluation, GPtrArray *problems);

#endif
