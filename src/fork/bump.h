// The rule by which a project follows the renames of a submodule that has been moved on.
#ifndef FORK_BUMP_H
#define FORK_BUMP_H

#include "program/program.h"
#include "repo/submodule.h"
#include "rule/rule.h"

// It has only what is declared in the program's include folders. NULL, with an error, if none of
// those lies in the submodule.
const Rule *bump_infer(Program *program, SubmoduleMove move);

// The `Rule *` to run in turn. Moves come first, as no name binds through a dangling include.
GPtrArray *bump_stages(Arena *arena, const Rule *rule, Diagnostics *diagnostics);

#endif
