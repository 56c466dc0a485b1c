// Turns a verification into errors and warnings.
#ifndef VERIFY_VERDICT_H
#define VERIFY_VERDICT_H

#include "verify/verify.h"

// Without `lists_all`, only the first items of each root are named.
void verdict_give(const Verification *verification, const VerifyRequest *request, bool lists_all,
                  Diagnostics *diagnostics);

#endif
