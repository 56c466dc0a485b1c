// A rule of upstream, applied to a project that only includes it. The declaration has its new name
// already, in a folder of `-I`, so the project's uses of the old one dangle and are mended.
#ifndef REFACTOR_UPSTREAM_H
#define REFACTOR_UPSTREAM_H

#include "program/program.h"
#include "rule/rule.h"

// The program with the files that have such declarations as guests. Points each `at` of the rule,
// which must be the caller's own copy, to its guest.
Program *upstream_invite(Program *program, const Rule *rule);

#endif
