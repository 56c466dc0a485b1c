// The proof: each root that a migration touches is evaluated before and after it.
#ifndef VERIFY_PROOF_H
#define VERIFY_PROOF_H

#include "refactor/migrate.h"

typedef struct {
  const char *root;
  bool is_rename;
  unsigned records;
  GPtrArray *respelled; // For renames: the fields whose strings have a renamed part.
  GPtrArray *added, *removed, *changed; // For the other steps: the names of records.
} Proof;

// Each `Proof *`. It refuses renames and structural steps that change a record, under `nfc` any
// step that does, and steps after which a root no longer evaluates. A root that did not evaluate
// before has a warning, which is a gap unless the change mends it.
GPtrArray *prove(const Migration *migration);

#endif
