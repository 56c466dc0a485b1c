// One #define. `#define F(a) a` has a parameter, and `#define F (a) a` has none.
#ifndef CXX_DEFINE_H
#define CXX_DEFINE_H

#include "base/tokens.h"

typedef struct {
  Place name;
  GPtrArray *parameters; // Interned; NULL for a macro that takes no arguments.
  bool is_variadic;
  Tokens body; // Without comments and line continuations.
} CxxDefine;

// The index after the directive that starts at `hash`.
int cxx_directive_end(Tokens tokens, int hash);

// NULL if the directive at `hash` is no #define. The result does not need the tokens.
const CxxDefine *cxx_define_at(Arena *arena, Tokens tokens, int hash);

// The position of the parameter that the body's token names; -1 if it names none.
int cxx_define_parameter(const CxxDefine *define, int token);

#endif
