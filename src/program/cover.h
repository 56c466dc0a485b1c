// A target's GlobalISel root starts by including its main one, and only adds records to it:
//   include "RISCV.td"  def ...
// So it makes all that the main one does, in the same way, and one evaluation serves both.
#ifndef PROGRAM_COVER_H
#define PROGRAM_COVER_H

#include "program/program.h"

// From each `TdRoot *` that another of the list covers to that one, which none covers.
GHashTable *covers_of_roots(Program *program, const GPtrArray *roots);

// The same for `TdRootOutline *`.
GHashTable *covers_of_outlines(Program *program, const GPtrArray *outlines);

// The items that are no key of the table.
GPtrArray *uncovered(Arena *arena, const GPtrArray *items, GHashTable *covers);

#endif
