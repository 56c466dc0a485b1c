#include "refactor/structure/scope.h"

#include <stdlib.h>

const TdRecord *record_called(TdSite call) {
  const TdDecl *decl = td_slot(call.unit, td_child(call.node, TD_AS_NAME));
  return decl ? decl->record : NULL;
}

TdSite declared_type(const TdDecl *decl) {
  bool has_type = decl && (decl->kind == TD_DECL_FIELD || decl->kind == TD_DECL_ARGUMENT);
  return has_type ? site_at(decl->site, td_child(td_decl_statement(decl), TD_AS_TYPE))
                  : (TdSite){0};
}

bool is_global(const TdDecl *decl) {
  if (decl->kind != TD_DECL_DEFVAR)
    return decl->kind < TD_DECL_DEFVAR || decl->kind == TD_MEANS_NOTHING;
  TdKind around = td_parent(td_decl_statement(decl))->kind;
  return around == TD_FILE || around == TD_DEFSET;
}

void scope_refuse(const Draft *draft, const Scope *scope, TdSite site, const char *why) {
  Diagnostics *diagnostics = program_diagnostics(draft->program);
  if (!diagnostics_failed(diagnostics))
    diag_refuse(diagnostics, site_place(site), CANNOT_WRITE_OUT, scope->step->name, why);
}

static void bind(Arena *arena, const Scope *scope, const TdDecl *decl, Bound bound) {
  bound.type = declared_type(decl);
  g_hash_table_insert(scope->bound, (TdDecl *)decl, arena_copy(arena, &bound, sizeof bound));
}

const Scope *scope_of_call(const Draft *draft, TdSite call, const Scope *outer) {
  TdSite callee = record_called(call)->statement;
  Scope *scope = ARENA_KEEP(draft->arena, Scope, arena_table(draft->arena), outer->step,
                            outer->wrapper, callee.node, call, outer);
  TD_EACH_CHILD(child, callee.node)
    if ((child->kind == TD_PARAMETER || child->kind == TD_DEFVAR) && td_child(child, TD_AS_VALUE))
      bind(draft->arena, scope, td_slot(callee.unit, td_child(child, TD_AS_NAME)),
           (Bound){site_at(callee, td_child(child, TD_AS_VALUE)), scope});
  bool fits = true;
  TD_EACH(item, call.node, TD_AS_ITEM) {
    const TdDecl *parameter = td_argument_for(site_at(call, item));
    const TdNode *value = item->kind == TD_NAMED_ARGUMENT ? td_child(item, TD_AS_VALUE) : item;
    fits &= parameter != NULL;
    bind(draft->arena, scope, parameter, (Bound){site_at(call, value), outer});
  }
  TD_EACH(parameter, callee.node, TD_AS_PARAMETER)
    fits &= scope_argument(scope, td_position(parameter)) != NULL;
  if (!fits)
    scope_refuse(draft, scope, call, "these arguments do not fit its parameters");
  return fits ? scope : NULL;
}

const Bound *scope_argument(const Scope *scope, unsigned position) {
  const TdNode *parameter = td_nth(scope->declaration, TD_AS_PARAMETER, position);
  return g_hash_table_lookup(scope->bound, td_slot(record_called(scope->call)->statement.unit,
                                                   td_child(parameter, TD_AS_NAME)));
}

static const Bound *bound_at(TdSite site, const Scope *scope) {
  bool is_value = site.node->kind == TD_IDENTIFIER &&
                  (site.node->role != TD_AS_NAME || td_parent(site.node)->kind == TD_DEF ||
                   td_parent(site.node)->kind == TD_DEFM);
  return is_value && scope->bound ? g_hash_table_lookup(scope->bound, td_slot(site.unit, site.node))
                                  : NULL;
}

guint64 site_number(TdSite integer) {
  const char *text = place_text(site_place(integer));
  return g_str_has_prefix(text, "0b") ? strtoull(text + 2, NULL, 2)
                                      : strtoull(text, NULL, text[1] == 'x' ? 16 : 10);
}

static Bound resolved(TdSite site, const Scope *scope) {
  Bound value = {site, scope};
  for (const Bound *bound; (bound = bound_at(value.value, value.scope));)
    value = *bound;
  return value;
}

static Bound known_element(TdSite slice, const Scope *scope) {
  const TdNode *index = slice.node->kind == TD_SLICE ? td_child(slice.node, TD_AS_ITEM) : NULL;
  if (!index || index->end + 1 != slice.node->end ||
      !bound_at(site_at(slice, slice.node + 1), scope))
    return (Bound){0};
  Bound list = resolved(site_at(slice, slice.node + 1), scope);
  TdSite number = resolved(site_at(slice, index), scope).value;
  const TdNode *element = list.value.node->kind == TD_LIST && number.node->kind == TD_INTEGER
                              ? td_nth(list.value.node, TD_AS_ITEM, (unsigned)site_number(number))
                              : NULL;
  return (Bound){site_at(list.value, element), list.scope,
                 site_at(list.type, list.type.node ? td_child(list.type.node, TD_AS_TYPE) : NULL)};
}

Bound scope_value_at(TdSite site, const Scope *scope) {
  const Bound *bound = bound_at(site, scope);
  return bound ? *bound : known_element(site, scope);
}

bool calls_multiclass(TdSite parent) {
  const TdRecord *record = record_called(parent);
  return record && record->decl->kind == TD_DECL_MULTICLASS;
}

bool site_means(TdSite site, TdDeclKind kind) {
  const TdDecl *decl = site.node->kind == TD_IDENTIFIER ? td_slot(site.unit, site.node) : NULL;
  return decl && decl->kind == kind;
}

bool scope_has_own_name(TdSite site, const Scope *scope) {
  for (const TdNode *node = site.node; node < site.node + site.node->size; node++) {
    TdSite own = site_at(site, node);
    const Bound *bound = scope ? bound_at(own, scope) : NULL;
    const TdDecl *variable = site_means(own, TD_DECL_DEFVAR) ? td_slot(own.unit, node) : NULL;
    if (bound      ? scope_has_own_name(bound->value, bound->scope)
        : variable ? scope_has_own_name(site_at(variable->site,
                                                td_child(td_decl_statement(variable), TD_AS_VALUE)),
                                        scope)
                   : site_means(own, TD_MEANS_NAME))
      return true;
  }
  return false;
}
