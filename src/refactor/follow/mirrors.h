// Enumerators that have a record's name only by convention. Nothing ties the two, so one is renamed
// for the other only on request.
//   def Fast : Mode;     enum Mode { Fast };
#ifndef REFACTOR_FOLLOW_MIRRORS_H
#define REFACTOR_FOLLOW_MIRRORS_H

#include "edit/findings.h"
#include "program/program.h"

// A `CxxSighting *` for each enumerator that mirrors the occurrence, if that declares a def.
GPtrArray *mirrors_of(Program *program, const Occurrence *def);

// Reports the other half of each pair that the plan splits.
void mirrors_report(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                    Verdicts *verdicts);

#endif
