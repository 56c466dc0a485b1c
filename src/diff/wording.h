// A changed value as a reviewer wants to see it: only the part that differs.
//   Inst{14-12}: 0b001 -> 0b010      Predicates: [..., HasA] -> [..., HasB]
#ifndef DIFF_WORDING_H
#define DIFF_WORDING_H

#include "diff/content.h"

// All are interned. A side without a value has NULL.
typedef struct {
  const char *field, *before, *after;
} Wording;

Wording wording_of_values(Content *const contents[2], const char *field, const EvValue *before,
                          const EvValue *after);

// The classes that only one of the two has.
Wording wording_of_classes(Content *const contents[2], const EvRecord *before,
                           const EvRecord *after);

// "anonymous Pat:Requires"
const char *wording_of_anonymous(const EvRecord *record);

#endif
