// From the slots of bound roots to the usage of one name.
#ifndef TD_SEMA_RESOLVE_H
#define TD_SEMA_RESOLVE_H

#include "base/usage.h"
#include "td-sema/project.h"

// `sources` are all the TableGen files that hold the name.
Usage *td_resolve(Arena *arena, TdProject *project, const char *name, const GPtrArray *sources);

// The same as far as these `TdRoot *` know it, which must hold the sources.
Usage *td_resolve_in(Arena *arena, TdProject *project, const char *name, const GPtrArray *sources,
                     const GPtrArray *roots);

// The occurrence of a declaration, joined with those of its twins.
Occurrence *td_resolve_declaration(Usage *usage, const TdDecl *decl);

// Records that the site means `decl`.
void td_resolve_use(Usage *usage, TdSite site, const TdDecl *decl);

// Joins the fields of that name that meet in a record of `root`, and binds the `let`s around them.
void td_resolve_fields(Usage *usage, const TdRoot *root);

#endif
