// Whether a word of C++ may mean a hand-written declaration, from tokens alone. In doubt it may, as
// a false alarm costs more than a miss that the compiler finds.
//   enum Local { ADD };  // With this in view, `ADD` may be fine although the opcode is gone.
#ifndef CHECK_HAND_WRITTEN_H
#define CHECK_HAND_WRITTEN_H

#include "program/program.h"

// `use` may be a macro's call that builds `name`, or lie in a string of TableGen.
bool hand_written_may_be(Program *program, const char *name, Place use);

// The same, but a forward declaration counts only if some file defines such a type.
bool hand_written_may_be_defined(Program *program, const char *name, Place use);

#endif
