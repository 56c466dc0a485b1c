#ifndef CLI_PRINT_PROOF_H
#define CLI_PRINT_PROOF_H

#include "cli/command.h"
#include "verify/proof.h"

// Adds a root's line to the summary, and its entry to the report.
void print_proof(Invocation *invocation, const Proof *proof);

#endif
