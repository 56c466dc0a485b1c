#ifndef CLI_PRINT_PROOF_H
#define CLI_PRINT_PROOF_H

#include "cli/command.h"
#include "verify/proof.h"

// Adds a root's line to the summary, and its entry to the report.
void print_proofs(Invocation *invocation, const GPtrArray *proofs);

// Adds to the summary what was renamed, and which links have followed.
void print_renames(Invocation *invocation, const Migration *migration);

#endif
