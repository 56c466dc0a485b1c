// Runs a rule on one of its examples, as `apply` would in a folder that has just those files.
#ifndef VERIFY_EXAMPLES_H
#define VERIFY_EXAMPLES_H

#include "program/settings.h"
#include "rule/example.h"

typedef struct {
  const char *fault; // What is wrong; NULL if it passes.
  const char *diff;  // From the wanted result to the one that the rule gives. May be NULL.
  Diagnostics *said; // What the rule has reported.
} ExampleResult;

// `settings` has only absolute paths. `diagnostics` is for trouble with the temporary folder.
ExampleResult example_run(Arena *arena, const Rule *rule, const Example *example,
                          const Settings *settings, Diagnostics *diagnostics);

#endif
