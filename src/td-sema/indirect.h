// Places that may reach a def without spelling its name.
#ifndef TD_SEMA_INDIRECT_H
#define TD_SEMA_INDIRECT_H

#include "base/reasons.h"
#include "td-sema/model.h"

typedef struct {
  Place place;
  const Reason *reason;
} TdIndirectUse;

// A `TdIndirectUse *` for each pasted lookup, `sequence` and `instregex` of the root that fits the
// def's name. One that is sure to fit `new_name` alike is left out.
GPtrArray *td_indirect_uses(Arena *arena, const TdRoot *root, const TdDecl *def,
                            const char *new_name);

#endif
