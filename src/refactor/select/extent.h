// The whole of a declaration, given its name.
//   let Size = 2 in def A : Inst;                with the `let`, or from `def` alone
#ifndef REFACTOR_SELECT_EXTENT_H
#define REFACTOR_SELECT_EXTENT_H

#include "program/program.h"

// In TableGen this takes in any `let`, `foreach` or `if` without braces that it is the body of.
// NOWHERE for a declaration that is only part of a statement, such as a parameter.
Place extent_of(Program *program, const Occurrence *declaration);

// The declaration without those. NOWHERE, with a refusal, unless it can go or be copied alone.
Place extent_alone(Program *program, const Occurrence *declaration);

// The statement or the item of a body that has the name. NULL if the name is that of a part.
const TdNode *extent_statement(const TdFile *file, Place name);

// The statement with any `let`, `foreach` or `if` without braces that it is the body of.
const TdNode *extent_outermost(const TdNode *statement);

#endif
