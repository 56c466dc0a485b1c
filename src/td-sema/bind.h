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

#endif
