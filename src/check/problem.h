// One stale name.
#ifndef CHECK_PROBLEM_H
#define CHECK_PROBLEM_H

#include "rule/rule.h"

// In the order of preference, where several fall on one place.
typedef enum {
  PROBLEM_RETIRED,
  PROBLEM_REPLACED,
  PROBLEM_HALF_DONE,
  PROBLEM_BROKEN_LINK,
  PROBLEM_COMMENT, // The only kind that is a mere warning.
  PROBLEM_KIND_COUNT
} ProblemKind;

typedef struct {
  ProblemKind kind;
  Place place;
  const char *name; // Interned.
  const char *message;
  const char *successor; // The name that is likely meant. May be NULL.
  const char *fix;       // What should stand at the place, if that is certain.
  Place origin;          // Where the name was declared, in the base. May be nowhere.
  const Rule *rule;      // May be NULL.
  bool is_fixed;
} Problem;

// As users see it: "retired-name".
const char *problem_kind_id(ProblemKind kind);

// With the name that is likely meant. The caller frees it.
char *problem_message(const Problem *problem);

void problems_add(Arena *arena, GPtrArray *problems, Problem problem);

// The problems in the order of their places, one for each, less those that a comment silences.
GPtrArray *problems_settle(Arena *arena, GPtrArray *problems);

#endif
