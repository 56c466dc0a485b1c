// Copies TableGen with values in the place of its variables, so that it means at a use what it
// meant in its declaration.
//   multiclass M<string op> { def rr : I<op # ".w">; }     at `defm A : M<"a">`: def Arr :
//   I<"a.w">;
#ifndef REFACTOR_STRUCTURE_EXPAND_H
#define REFACTOR_STRUCTURE_EXPAND_H

#include "refactor/structure/passage.h"
#include "refactor/structure/scope.h"

// A range that holds some children of `parent`, and what lies between them.
void expand_range(Passage *passage, TdSite parent, Place range, const Scope *scope);

static inline void expand_node(Passage *passage, TdSite site, const Scope *scope) {
  expand_range(passage, site_parent(site), td_place(site.unit->file, site.node), scope);
}

// With its colon or its comma.
void expand_parent(Passage *passage, TdSite parent, const Scope *scope, bool is_first);

// The same for each class that follows the call in its defm.
void expand_further_classes(Passage *passage, const Scope *scope, bool is_first);

// For a place that converts it to its type, or else for one that has no type.
void expand_bound(Passage *passage, const Bound *bound, bool converts);

#endif
