// The TableGen of one snapshot. Roots are parsed and bound when a question first needs them.
#ifndef TD_SEMA_PROJECT_H
#define TD_SEMA_PROJECT_H

#include "base/concordance.h"
#include "store/store.h"
#include "td-sema/includes.h"
#include "td-sema/model.h"

typedef struct TdProject TdProject;

typedef struct {
  unsigned dialect;
  TdRootSearch search;
  bool keeps_syntax; // On disk too.
  GHashTable *aside; // The paths of roots that are only bound if their outline is given.
} TdOptions;

// Parse trees and bound roots go into `store`, or with NULL into one of its own.
TdProject *td_project_new(Arena *arena, Store *store, Snapshot *snapshot, TdOptions options);

// The same project on another snapshot. What did not change is not parsed or bound again.
TdProject *td_project_derive(TdProject *base, Snapshot *snapshot);

const TdFile *td_project_file(TdProject *project, const Source *source);

// The same project, with those `TdRootOutline *` set aside.
TdProject *td_project_without(TdProject *base, const GPtrArray *outlines);
bool td_project_sets_aside(const TdProject *project, const char *root);

// Whether all the roots that hold the file are set aside.
bool td_project_passes_over(TdProject *project, const Source *source);

Concordance *td_project_concordance(TdProject *project);

// Each `TdRoot *` that holds one of these sources. Every source is in at least one.
GPtrArray *td_project_roots(TdProject *project, const GPtrArray *sources);

// The same, leaving out the roots whose paths `is_unwanted`, which are not even bound.
GPtrArray *td_project_roots_except(TdProject *project, const GPtrArray *sources,
                                   bool (*is_unwanted)(const char *path));

// The `TdRootOutline *` of every root. Nothing is parsed for these.
const GPtrArray *td_project_outlines(TdProject *project);

// Those that seem to hold one of the `Source *`.
GPtrArray *td_project_holders(TdProject *project, const GPtrArray *sources);

// The `TdRoot *` of each of those, in order.
GPtrArray *td_project_bind(TdProject *project, const GPtrArray *outlines);

// The `TdRoot *` of an earlier project, as this one has them.
GPtrArray *td_project_rebind(TdProject *project, const TdProject *earlier, const GPtrArray *roots);

// Binds a file that exists as a root, whatever includes it. Its later files are still being parsed
// while the listener hears of the first.
const TdRoot *td_project_root(TdProject *project, TdRootSpec spec, TdListener listener);

// A `TdSite *` for each inclusion, in any root, of the innermost node at `place`.
GPtrArray *td_project_sites(TdProject *project, Place place);

#endif
