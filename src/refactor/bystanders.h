// Every target includes Intrinsics.td, but a rename of `int_amdgcn_x` means nothing to X86: none of
// its own files has the name, and its evaluation never reads it. Such a root is not even bound.
#ifndef REFACTOR_BYSTANDERS_H
#define REFACTOR_BYSTANDERS_H

#include "program/program.h"
#include "rule/rule.h"

// The same program without the rule's bystanders, or `program` itself if there are none. The proof
// still covers them.
Program *bystanders_set_aside(Program *program, const Rule *rule);

#endif
