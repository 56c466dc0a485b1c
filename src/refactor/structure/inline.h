// Writes out one use of a class or a multiclass.
#ifndef REFACTOR_STRUCTURE_INLINE_H
#define REFACTOR_STRUCTURE_INLINE_H

#include "refactor/structure/body.h"

// `scope` is that of a parent of some record.
void inline_class(const Draft *draft, const Scope *scope);
void inline_multiclass(const Draft *draft, const Scope *scope);

#endif
