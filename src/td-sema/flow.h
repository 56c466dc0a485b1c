// Where a literal goes: through template arguments, variables and operators, into fields.
#ifndef TD_SEMA_FLOW_H
#define TD_SEMA_FLOW_H

#include "td-sema/project.h"

typedef struct TdFlow TdFlow;

TdFlow *td_flow_new(Arena *arena, TdProject *project);

// The interned names of the fields that the text at `place` can become part of, nearest first.
GPtrArray *td_flow_fields(TdFlow *flow, Place place);

#endif
