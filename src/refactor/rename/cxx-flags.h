// A flag that C++ declares, and the commands of tests and the C++ strings that pass it.
//   static cl::opt<bool> Reef("reef-early");    // RUN: kite-tool --reef-early %s
#ifndef REFACTOR_RENAME_CXX_FLAGS_H
#define REFACTOR_RENAME_CXX_FLAGS_H

#include "edit/findings.h"
#include "program/program.h"

// Adds edits if the literal is such a flag. `is_alone` says that no other literal has its text.
// A command that may be another program's is left to the sweep.
void cxx_flag_follow(Program *program, Place literal, const char *new, bool is_alone,
                     Verdicts *verdicts);

#endif
