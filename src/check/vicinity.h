// The files that a change can leave stale. Reading all C++ of a checkout would take longer than a
// check may, and few files outside a target can see what it declares.
//   include_directories(${LLVM_MAIN_SRC_DIR}/lib/Target/X86)  # This folder can see X86's.
#ifndef CHECK_VICINITY_H
#define CHECK_VICINITY_H

#include "check/vanished.h"

// A change that must be looked into.
typedef struct {
  const Delta *delta;
  const GPtrArray *vanished, *edited, *swaps;
  bool offends_rules;
} SuspectChange;

typedef struct {
  const GPtrArray *patterns; // Pathspecs for git; NULL for the whole tree.
  PathTest matters;
  const GPtrArray *root_folders; // Where the roots that matter lie; NULL for anywhere.
} Vicinity;

// Without a `change`, every file that a check reads.
Vicinity vicinity_of(Arena *arena, const WorkTree *tree, const LinkConventions *conventions,
                     const SuspectChange *change, Diagnostics *diagnostics);

// Where most of the names that the `Swap *` write are declared: beside them, or in a public header.
Vicinity vicinity_of_swaps(Arena *arena, const LinkConventions *conventions,
                           const GPtrArray *swaps);

#endif
