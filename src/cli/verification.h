// What `verify` and the `--verify` of a migration share: their options, and the report.
#ifndef CLI_VERIFICATION_H
#define CLI_VERIFICATION_H

#include "cli/command.h"
#include "verify/verify.h"

// Verifies as the options say, and appends the report for people to `output`. `findings` are
// those of the rules' plans.
void verification_run(Invocation *invocation, RootChoice choice, const GPtrArray *rules,
                      const GPtrArray *findings, GString *output);

// The two forms of that report.
void print_verification(const Invocation *invocation, const Verification *verification,
                        GString *output);
void json_add_verification(Invocation *invocation, const Verification *verification);

#endif
