// From a generated name back to the token that it is made from, so that a step can start from it.
#ifndef REFACTOR_RENAME_SOURCE_H
#define REFACTOR_RENAME_SOURCE_H

#include "program/program.h"
#include "rule/rule.h"

// If some record generates the step's old name, or else its new one, turns the step into the rename
// of that record's token. Also true, with a refusal, if several do or no token gives the new name.
bool source_redirect(Program *program, Step *step);

#endif
