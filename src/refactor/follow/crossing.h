// The roots whose code may name what another root generates, as Clang's builtins name intrinsics.
//   def SVADD : Inst<"svadd", "aarch64_sve_" # op>;  // Assembles Intrinsic::aarch64_sve_add.
#ifndef REFACTOR_FOLLOW_CROSSING_H
#define REFACTOR_FOLLOW_CROSSING_H

#include "links/derive.h"

// Each `TdRoot *` that may assemble the old name of a `Derived *`.
GPtrArray *crossing_roots(Program *program, const GPtrArray *derived);

#endif
