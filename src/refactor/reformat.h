// Has the real clang-format lay out the C++ lines that a change touches.
#ifndef REFACTOR_REFORMAT_H
#define REFACTOR_REFORMAT_H

#include "program/program.h"

// `after` with that done. A file stays as it is if no .clang-format applies to it, or after an
// error.
Program *reformat_change(Program *before, Program *after);

#endif
