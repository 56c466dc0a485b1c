// Which uses of a name the `where` of a `replace` step chooses.
#ifndef REFACTOR_WHERE_H
#define REFACTOR_WHERE_H

#include "refactor/program.h"
#include "refactor/rule.h"
#include "td-sema/flow.h"

typedef struct {
  const TdNode *assignment; // Set if the use is in a `let ... in`, which may serve many records.
  GPtrArray *chosen;        // TdSite *: the statements of the records that are chosen.
  bool has_others;          // The use also serves records that are not.
} Choice;

// `filters` may be NULL, to choose all.
Choice where_choose(Program *program, TdFlow *flow, const GPtrArray *filters, Place use);

#endif
