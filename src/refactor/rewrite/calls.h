// The uses of a class or a multiclass whose template arguments change.
//   class C<int a, int b = 0, int c = 0>         with `b` last, `C<1, 2>` becomes `C<1, b = 2>`
#ifndef REFACTOR_REWRITE_CALLS_H
#define REFACTOR_REWRITE_CALLS_H

#include "base/usage.h"
#include "refactor/rewrite/atoms.h"

typedef struct {
  const char *name;
  const TdFile *file;
  const TdNode *node;
  bool is_new; // It is declared in the rule.
} Parameter;

typedef struct {
  TdSite statement;
  GPtrArray *old, *new; // Parameter *. One that stays is in both.
} Signature;

// Makes each use of the symbol pass to the new parameters what it passed to the old.
void calls_adapt(const Draft *draft, const Step *step, const Symbol *symbol, Signature signature,
                 Verdicts *verdicts);

// Makes each `Atom *` an element of the `<...>` that follows the name of `node`.
void calls_set_list(const Draft *draft, const TdFile *file, const TdNode *node,
                    const GPtrArray *items);

#endif
