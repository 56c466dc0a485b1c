#ifndef REFACTOR_SELECT_SUGGEST_H
#define REFACTOR_SELECT_SUGGEST_H

#include "program/program.h"

// Adds a note with the names nearest to an unknown one, from the code of `paths`, or of the whole
// tree if that is NULL.
void suggest_names(Program *program, const char *name, const GPtrArray *paths);

// Those names, the nearest first.
GPtrArray *suggest_near(Program *program, const char *name, const GPtrArray *paths);

#endif
