// Runs of tblgen. It reads from disk, so each state of a root is written to a temporary folder.
#ifndef TBLGEN_GENERATE_H
#define TBLGEN_GENERATE_H

#include "tblgen/child.h"
#include "tblgen/recipes.h"
#include "tblgen/tblgen.h"
#include "td-sema/includes.h"

typedef struct Generator Generator;
typedef struct Export Export;

typedef struct {
  const Recipe *recipe;
  Export *export;
  const char *key;
  // Set by `generator_perform`.
  ChildEnd end;
  const char *how, *errors;
  GBytes *packed; // See pack.h.
} Run;

// NULL, with an error, if no temporary folder can be made.
Generator *generator_open(Arena *arena, const Tblgen *tblgen, unsigned timeout,
                          Diagnostics *diagnostics);
void generator_close(Generator *generator);

// Equal input gives the same run, and `is_new` says that it is the first.
Run *generator_plan(Generator *generator, const TdRootOutline *root, const Recipe *recipe,
                    bool *is_new);

// Any thread may call.
void generator_perform(Generator *generator, Run *run);

#endif
