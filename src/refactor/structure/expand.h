// Copies TableGen with values in the place of its variables, so that it means at a use what it
// meant in its declaration.
//   multiclass M<string op> { def rr : I<op # ".w">; }     at `defm A : M<"a">`: def Arr :
//   I<"a.w">;
#ifndef REFACTOR_STRUCTURE_EXPAND_H
#define REFACTOR_STRUCTURE_EXPAND_H

#include "refactor/structure/passage.h"

typedef struct Scope Scope;

// What stands for a variable.
typedef struct {
  TdSite value;
  const Scope *scope; // In which that is read.
  TdSite type;        // The declared one. It may have no node.
} Bound;

struct Scope {
  GHashTable *bound;       // TdDecl * -> Bound *. May be NULL.
  const Step *step;        // For refusals.
  const TdRecord *wrapper; // A class whose `Class<...>` values become those of its only parent.
  // These are set within a class or a multiclass.
  const TdNode *declaration;
  TdSite call;
  const Scope *outer; // That of the call.
};

// The scope within what `call` names. NULL, with a refusal, if the arguments do not fit.
const Scope *scope_of_call(const Draft *draft, TdSite call, const Scope *outer);

// The argument or the default that a call gives the parameter at that position.
const Bound *scope_argument(const Scope *scope, unsigned position);

// A range that holds some children of `parent`, and what lies between them.
void expand_range(Passage *passage, TdSite parent, Place range, const Scope *scope);

static inline void expand_node(Passage *passage, TdSite site, const Scope *scope) {
  expand_range(passage, (TdSite){site.unit, td_parent(site.node)},
               td_place(site.unit->file, site.node), scope);
}

// With its colon or its comma.
void expand_parent(Passage *passage, TdSite parent, const Scope *scope, bool is_first);

// The same for each class that follows the call in its defm.
void expand_further_classes(Passage *passage, const Scope *scope, bool is_first);

// For a place that converts it to its type, or else for one that has no type.
void expand_bound(Passage *passage, const Bound *bound, bool converts);

// The class or multiclass that a parent or a value names; NULL if there is none.
const TdRecord *record_called(TdSite call);

static inline const TdRecord *record_of(TdSite statement) {
  return td_slot(statement.unit, statement.node)->record;
}

static inline TdSite site_at(TdSite site, const TdNode *node) { return (TdSite){site.unit, node}; }
static inline Place site_place(TdSite site) { return td_place(site.unit->file, site.node); }

// The declared type of a field or a template argument. For others it has no node.
TdSite declared_type(const TdDecl *decl);

// Whether it can be named from the top level of a file.
bool is_global(const TdDecl *decl);

#endif
