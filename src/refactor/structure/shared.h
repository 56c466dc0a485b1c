// What some defs have in common, as far as a class can have it for them.
#ifndef REFACTOR_STRUCTURE_SHARED_H
#define REFACTOR_STRUCTURE_SHARED_H

#include "refactor/structure/scope.h"

// An argument that some def gives to a shared parent.
typedef struct {
  const char *declared_as;
  unsigned position;
  GPtrArray *values;     // A Bound for each def.
  const char *name;      // Of the new class's parameter; NULL if the class can have the value.
  const Bound *fallback; // The default of that parameter. May be NULL.
} SharedArgument;

typedef struct {
  const TdRecord *class;
  GPtrArray *arguments;
} SharedParent;

typedef struct {
  const GPtrArray *defs;  // TdSite *.
  const Scope *scope;     // Theirs.
  TdSite first_statement; // The class goes before it.
  GPtrArray *parents;     // The first ones of each def.
  GPtrArray *parameters;  // The arguments that have a name.
  GPtrArray *settings;    // For each assignment or field, the `TdSite *` of it in each def.
} Shared;

// NULL, with a refusal, if the defs do not start with the same parent.
const Shared *shared_of(const Draft *draft, const Step *step, const GPtrArray *defs);

static inline bool shared_is_given(const Shared *shared, const Bound *value) {
  return value->scope == shared->scope;
}

#endif
