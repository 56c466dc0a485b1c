// The small trees with which a rule shows what it does.
#ifndef RULE_EXAMPLE_H
#define RULE_EXAMPLE_H

#include "rule/rule.h"

typedef struct {
  const char *name;
  Place place;
  GPtrArray *before, *after; // Source *: all the files on each side.
  bool must_stay;            // It has no file that is meant to change.
  const char *refusal;       // A part of the message with which the rule must be refused.
} Example;

// Each `Example *` of `list`, which may be NULL. Reports what is wrong with them.
GPtrArray *examples_read(Arena *arena, const Value *list, const Rule *rule,
                         Diagnostics *diagnostics);

#endif
