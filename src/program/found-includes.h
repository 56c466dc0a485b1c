// The includes of LLVM and MLIR, for a project outside their tree: in a submodule, in Bazel's
// output, or where a build folder says they are.
#ifndef PROGRAM_FOUND_INCLUDES_H
#define PROGRAM_FOUND_INCLUDES_H

#include "program/settings.h"

// Adds to the settings' folders those that have what they lack. With `notes`, says so there.
void found_includes_add(const WorkTree *tree, Settings *settings, Diagnostics *notes);

#endif
