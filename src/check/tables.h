// The strings by which a table's record names the class of its rows, and their fields.
#ifndef CHECK_TABLES_H
#define CHECK_TABLES_H

#include "check/problem.h"
#include "link-table/table.h"
#include "td-eval/evaluate.h"

// Adds a problem for each that names nothing.
void tables_check(Arena *arena, const LinkTable *links, const Evaluation *evaluation,
                  GPtrArray *problems);

#endif
