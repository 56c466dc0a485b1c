// A tree that has the new name may still have uses of the old one, as a fork does after it merges
// upstream. All the doubtful ones are renamed on trial, and those that then name the symbol stay.
#ifndef REFACTOR_RENAME_DANGLING_H
#define REFACTOR_RENAME_DANGLING_H

#include "refactor/follow/classify.h"

// `successor` is the group that has the step's new name.
Renaming *dangling_find(Program *program, const Step *step, const SymbolGroup *successor);

#endif
