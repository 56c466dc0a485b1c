// Conditions on the evaluated fields of the records that a statement makes.
#ifndef REFACTOR_SELECT_VALUES_H
#define REFACTOR_SELECT_VALUES_H

#include "program/program.h"
#include "rule/filter.h"

typedef struct Values Values;

// `filters` are all those that will be asked about. Each root is evaluated once, when it is needed.
Values *values_new(Program *program, const GPtrArray *filters);

typedef struct {
  bool passing, failing; // Whether there is such a record.
  bool is_unknown;       // A root does not evaluate.
} ValueMatches;

// Of the records that the statement has a part in, or for a class those that derive from it.
ValueMatches values_match(Values *values, const Filter *filter, TdSite statement);

#endif
