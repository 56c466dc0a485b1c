// The full spellings of computed names that no evaluation reads: in comments, in arms of an #ifdef
// that are left out, in C++ and in tests.
#ifndef REFACTOR_SPELLINGS_H
#define REFACTOR_SPELLINGS_H

#include "refactor/findings.h"
#include "refactor/program.h"

// `new_names` maps each of the interned `old_names`. `sources` is the set of the files of the roots
// that have those records.
void spellings_classify(Program *program, const GPtrArray *old_names, GHashTable *new_names,
                        GHashTable *sources, Verdicts *verdicts);

#endif
