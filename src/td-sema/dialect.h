// A dialect is the major version of the LLVM whose TableGen a tree is written for.
#ifndef TD_SEMA_DIALECT_H
#define TD_SEMA_DIALECT_H

#include "repo/snapshot.h"

enum {
  TD_DIALECT_MODERN = 7, // `!foreach` declares its variable, and `NAME` is a template argument.
  TD_DIALECT_BOOLEANS = 12,
  TD_DIALECT_OPERANDS_BY_NAME = 16, // An encoding no longer falls back to their order.
  TD_DIALECT_LEXICAL_SCOPES = 17,
  TD_DIALECT_NAMED_ARGUMENTS = 17,
  TD_DIALECT_NUMERIC_ORDER = 18, // By then, back ends get `A9` before `A10`.
  TD_DIALECT_SHORT_COND = 23,    // `!cond` stops at its first true condition.
  TD_DIALECT_NEWEST = 24,
};

// The tree's own version; 0 if it has none.
unsigned td_version_of(Snapshot *snapshot);

// The same, or else the newest.
unsigned td_dialect_of(Snapshot *snapshot);

// Why `name` cannot be declared, as the end of a sentence; NULL if it can.
const char *td_name_objection(const char *name, unsigned dialect);

#endif
