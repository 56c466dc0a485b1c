// What the variables of a class or a multiclass stand for at one of its uses.
//   class C<int a, int b = a>                    at `C<1>`: `a` is `1`, and `b` is `a`
#ifndef REFACTOR_STRUCTURE_SCOPE_H
#define REFACTOR_STRUCTURE_SCOPE_H

#include "refactor/rewrite/draft.h"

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

// What stands for a variable of the scope, or for `list[1]` where both turn out to be written out.
// For anything else its value has no node.
Bound scope_value_at(TdSite site, const Scope *scope);

// A name of a record within a multiclass gets NAME in front, unless it has it. Without a scope,
// template arguments are not looked into.
bool scope_has_own_name(TdSite site, const Scope *scope);

// Refuses the scope's step, unless something has failed already.
void scope_refuse(const Draft *draft, const Scope *scope, TdSite site, const char *why);

// The class or multiclass that a parent or a value names; NULL if there is none.
const TdRecord *record_called(TdSite call);
bool calls_multiclass(TdSite parent);

static inline const TdRecord *record_of(TdSite statement) {
  return td_slot(statement.unit, statement.node)->record;
}

static inline TdSite site_at(TdSite site, const TdNode *node) { return (TdSite){site.unit, node}; }
// Of a site that is not the file.
static inline TdSite site_parent(TdSite site) { return site_at(site, site.node - site.node->up); }
static inline Place site_place(TdSite site) { return td_place(site.unit->file, site.node); }

// The declared type of a field or a template argument. For others it has no node.
TdSite declared_type(const TdDecl *decl);

// Whether it can be named from the top level of a file.
bool is_global(const TdDecl *decl);

// Interned. NULL for a site without a node.
static inline const char *site_text(TdSite site) {
  return site.node ? place_intern(site_place(site)) : NULL;
}

bool site_means(TdSite site, TdDeclKind kind);
guint64 site_number(TdSite integer);

#endif
