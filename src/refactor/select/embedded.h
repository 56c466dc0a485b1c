// The words in TableGen strings that belong to a group of C++ symbols.
#ifndef REFACTOR_SELECT_EMBEDDED_H
#define REFACTOR_SELECT_EMBEDDED_H

#include "links/embedded.h"
#include "refactor/select/group.h"

// Reads the fragments of all the `SymbolGroup *` at once, which is quicker than one by one.
void embedded_prepare(Program *program, const GPtrArray *groups);

// Takes in the words that name the group, and the other symbols that such a word names: a target
// with two printers has each method twice. Returns whether the group grew.
bool embedded_follow(Program *program, SymbolGroup *group);

// Whether one of the binding's declarations is in the group.
bool embedded_may_name(Program *program, const Binding *binding, const SymbolGroup *group);

#endif
