// Tells the search early of the names that a large rule will derive.
#ifndef REFACTOR_FOLLOW_FORECAST_H
#define REFACTOR_FOLLOW_FORECAST_H

#include "program/program.h"

// `plan` has the new names at their declarations. It changes no result.
void forecast_names(Program *program, const Plan *plan);

#endif
