// Which literals give a field its text, in the records that the roots really make.
#ifndef REFACTOR_RENAME_REACH_H
#define REFACTOR_RENAME_REACH_H

#include "program/program.h"

typedef struct FieldReach FieldReach;

// Evaluates the roots of these TableGen sources.
FieldReach *reach_of_field(Program *program, const char *field, const GPtrArray *sources);

// Whether any root with the place's file evaluates. If none does, the next answer means nothing.
bool reach_is_known(const FieldReach *reach, Place place);
bool reach_has(const FieldReach *reach, Place place);

#endif
