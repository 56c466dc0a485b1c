// After a chain or a swap, a stale use of a name does not dangle: it names the wrong symbol.
#ifndef REFACTOR_RENAME_REUSED_H
#define REFACTOR_RENAME_REUSED_H

#include "edit/findings.h"
#include "program/program.h"

// Each `Step *` is applied, and its old name now belongs to another step's symbol. Edits the uses
// that a fork wrote before that, or without `since` reports all uses as unresolved.
void reused_judge(Program *program, const GPtrArray *steps, Verdicts *verdicts);

#endif
