// Which roots may put a record's name together, as far as their bytes show. Nothing is parsed, so
// a misspelt name is refused without reading every root.
//   defm ADD : M;                       may make `ADD_rr`, which starts with its name
//   foreach i = 0...7 in def "X" # i;   may make `X3`, which is a few words and digits
#ifndef PROGRAM_MAKERS_H
#define PROGRAM_MAKERS_H

#include "program/program.h"

// A shorter defm name says too little about which root a record is in.
enum { SHORTEST_TELLING_PREFIX = 3 };

// Those of the `TdRootOutline *`.
GPtrArray *makers_among(Program *program, const GPtrArray *outlines, const char *name);

#endif
