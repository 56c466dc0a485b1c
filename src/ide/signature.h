// The template arguments of the class or multiclass whose list the cursor is in.
#ifndef IDE_SIGNATURE_H
#define IDE_SIGNATURE_H

#include "ide/view.h"

typedef struct {
  const char *name, *comment;
  GPtrArray *parameters; // As they are declared.
  unsigned active;
} IdeSignature;

// NULL if the cursor is in no such list.
const IdeSignature *ide_signature(const IdeView *view, uint32_t offset);

#endif
