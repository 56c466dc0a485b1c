// Name binding: one pass over a root in tblgen's order, which fills the slots of its units.
//
// It is tolerant. Unknown names, broken statements and both arms of each #ifdef are all bound as
// far as they can be.
#ifndef TD_SEMA_BIND_H
#define TD_SEMA_BIND_H

#include "td-sema/includes.h"
#include "td-sema/model.h"

typedef struct {
  Snapshot *snapshot;
  unsigned dialect;
  const TdFile *(*parse)(void *context, const Source *source);
  void *context;
  TdListener listener; // May be empty.
} TdReader;

const TdRoot *td_bind(Arena *arena, const TdReader *reader, const TdRootSpec *spec);

// A file that several roots include before anything else, bound once for all of them.
typedef struct {
  const TdRoot *root;
  struct TdBinder *binder;
} TdPrelude;

// `spec` is that of one such root.
TdPrelude td_bind_prelude(Arena *arena, const TdReader *reader, const TdRootSpec *spec,
                          const Source *source);

// Whether another root, which starts by including `source`, would bind it just so.
bool td_prelude_serves(TdPrelude prelude, Snapshot *snapshot, const TdRootSpec *spec,
                       const Source *source);

// Adds such a root to `prelude.root`, and returns the unit of its own file. A checkpoint of the
// arena takes that back.
const TdUnit *td_bind_rest(TdPrelude prelude, const TdReader *reader, const TdRootSpec *spec);

#endif
