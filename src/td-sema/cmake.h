// The calls of a CMakeLists.txt. Nothing is run, so both arms of an `if` count:
//   set(LLVM_TARGET_DEFINITIONS Sparc.td)               # Sparc.td is a root,
//   tablegen(LLVM SparcGenInstrInfo.inc -gen-instr-info) # and that of the calls that follow.
#ifndef TD_SEMA_CMAKE_H
#define TD_SEMA_CMAKE_H

#include "base/source.h"

#define CMAKE_FILE "CMakeLists.txt"

typedef struct {
  Place name;            // As written; for the body of a function, the call of that.
  const char *command;   // The name in lower case, as CMake ignores case.
  const char *arguments; // As written, with spaces for comments.
  const char *root;      // The latest LLVM_TARGET_DEFINITIONS; NULL before the first.
  bool is_conditional;
} CmakeCall;

// Each `CmakeCall *`. There are none if `file` is NULL or lacks the text `mention`. `functions`
// has a `Value *` for each body that stands in for the calls of its key, a glob. It may be NULL.
GPtrArray *cmake_calls(Arena *arena, const Source *file, const char *mention,
                       const GPtrArray *functions);

bool cmake_is_code(const char *path);

// Whether a change to the file can bear on any root: it is code, or it may name roots.
bool roots_depend_on(const char *path);

#endif
