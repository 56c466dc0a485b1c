// What the name at an offset means, and where else it stands.
#ifndef IDE_MEANING_H
#define IDE_MEANING_H

#include "ide/view.h"

// The identifier, label or string that holds or touches the offset. It has no node if there is
// none.
TdSite ide_name_at(const IdeView *view, uint32_t offset);

// What binding knows of it: also of `let Size = 4 in`, and of `!cast<I>("ADD")`. May be NULL.
const TdDecl *ide_declaration(const IdeView *view, TdSite name);

// The name of the record that only its making can explain, as `ADD_rr`; else NULL.
const char *ide_computed_name(const IdeView *view, TdSite name);

// The file that an `include` means; NULL if there is none.
const Source *ide_included(const IdeView *view, const TdNode *include);

// Each `Place *`: of a computed name, the defm and then the def. NULL if the question is not deep
// enough, with the depth that it needs.
GPtrArray *ide_definitions(const IdeView *view, uint32_t offset, IdeDepth *needed);

typedef struct {
  Place place;
  bool is_declaration;
} IdeUse;

// Each `IdeUse *` in the view's file, or in all files of its root.
GPtrArray *ide_uses(const IdeView *view, uint32_t offset, bool in_root);

#endif
