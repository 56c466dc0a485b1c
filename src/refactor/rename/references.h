// All references of a symbol: the written ones, and the uses of the names that are derived from it.
// Like those of refactor/select/reference.h, these queries take no new name and change nothing.
//
// A link row does not say which tokens it depends on. That shows only when it is filled in before
// and after a change, so the query spells the symbol differently in a plan that it throws away.
// That is why it stands beside `rename`. Nothing of that spelling is in the answer.
#ifndef REFACTOR_RENAME_REFERENCES_H
#define REFACTOR_RENAME_REFERENCES_H

#include "refactor/select/reference.h"
#include "rule/step.h"

typedef struct {
  GPtrArray *items; // Reference *, by place.

  GPtrArray *cutoffs; // Diagnostic *: what has kept derived names from being followed to the end.
} References;

References references_of(Program *program, const SymbolGroup *group);

// Of each `SymbolGroup *`, for the cost of one.
References references_of_all(Program *program, const GPtrArray *groups);

// Of the names that only the strings within each `Place *` of TableGen make generated code declare.
References references_of_strings_in(Program *program, const GPtrArray *ranges);

// Of what a step's name and selector pick, which may also be a computed or a generated name, an
// operand label or a macro's argument. Has no `items`, with a refusal, unless that is one thing.
References references_named(Program *program, const Step *step);

#endif
