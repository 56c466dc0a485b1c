// The whole of a declaration, given its name.
#ifndef REFACTOR_EXTENT_H
#define REFACTOR_EXTENT_H

#include "refactor/program.h"

// In TableGen this takes in any `let`, `foreach` or `if` without braces that it is the body of.
// NOWHERE for a declaration that is only part of a statement, such as a parameter.
Place extent_of(Program *program, const Occurrence *declaration);

#endif
