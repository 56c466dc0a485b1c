// The generated headers that no build has made, so that libclang can tell the class of
// `op.getShape().getWidth()`. A tblgen at hand makes them, or else the records do.
#ifndef REFACTOR_FOLLOW_HEADERS_H
#define REFACTOR_FOLLOW_HEADERS_H

#include "program/program.h"

// A `Source *`, whose path is the name in the #include, for each that the files of the `Place *`
// lack.
GPtrArray *headers_for(Program *program, const GPtrArray *places);

#endif
