// From C++ to TableGen: the words in strings that name a hand-written symbol.
#ifndef LINKS_REFERENCES_H
#define LINKS_REFERENCES_H

#include "links/derive.h"
#include "refactor/classify.h"

// Adds each `TdRoot *` beside or above a C++ file, whose code may put its names together.
void references_add_roots(Program *program, const char *path, GPtrArray *roots);

// Reads the fragments of all the `Target *` at once, which is quicker than one by one.
void references_prepare(Program *program, const GPtrArray *targets);

// Takes in the words that name the target, and the other symbols that such a word names: a target
// with two printers has each method twice. Returns whether the target grew.
bool references_follow(Program *program, Target *target);

// Whether some declaration fits the word of a TableGen string.
bool references_is_bound(Program *program, Place word);

// For the renamed symbols whose names a string only helps to build: the edits that would build the
// new names. They may change other names as well.
Plan *references_propose(Program *program, const GPtrArray *renamings, const Plan *plan);

// Adds the verdict on each word that has the old name, and on each C++ string that is exactly the
// qualified name. `derived` has the spellings that the plan changes by itself.
void references_judge(Program *program, const GPtrArray *renamings, const GPtrArray *derived,
                      Verdicts *verdicts);

#endif
