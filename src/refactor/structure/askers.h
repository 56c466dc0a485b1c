// Who asks for a class by its name, and so would notice a record that gains or loses it.
//   Records.getAllDerivedDefinitions("Pattern")      let FilterClass = "Row";
#ifndef REFACTOR_STRUCTURE_ASKERS_H
#define REFACTOR_STRUCTURE_ASKERS_H

#include "edit/findings.h"
#include "program/program.h"
#include "rule/step.h"

// Refuses the step if any does. Comments on a symbol that `goes` become mentions.
void askers_check(Program *program, const Step *step, const Symbol *symbol, bool goes,
                  Verdicts *verdicts);

#endif
