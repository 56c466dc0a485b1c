#include "td-sema/binder.h"
#include "td-sema/dialect.h"

#include <string.h>

const TdDecl *td_meaning(TdDeclKind kind) {
  static const TdDecl meanings[] = {{TD_MEANS_TEXT},
                                    {TD_MEANS_NAME},
                                    {TD_MEANS_CONSTANT},
                                    {TD_MEANS_SOME_FIELD},
                                    {TD_MEANS_NOTHING}};
  return &meanings[kind - TD_MEANS_TEXT];
}

void td_fill_slot(TdBinder *binder, const TdNode *node, const TdDecl *decl) {
  TdUnit *unit = binder->inclusion->unit;
  unit->slots[node - unit->file->nodes] = decl;
}

TdDecl *td_declare(TdBinder *binder, TdDeclKind kind, const TdNode *node, TdType type) {
  TdDecl *decl = ARENA_NEW(binder->arena, TdDecl);
  *decl = (TdDecl){.kind = kind,
                   .name = node->text,
                   .site = {binder->inclusion->unit, node},
                   .type = type,
                   .owner = binder->record ? binder->record : binder->multiclass,
                   .is_active = binder->is_active};
  if (node->kind == TD_STRING)
    decl->name = place_intern(td_site_place(decl->site));
  td_fill_slot(binder, node, decl);
  return decl;
}

void td_enter(GHashTable *names, TdDecl *decl) {
  decl->twin = g_hash_table_lookup(names, decl->name);
  if (!decl->twin || decl->is_active || !decl->twin->is_active)
    g_hash_table_insert(names, (char *)decl->name, decl);
}

// The last local of that name in [start, end) whose kind is among the bits of `kinds`. One in
// active text hides its twins.
static const TdDecl *find_local(const TdBinder *binder, const char *name, guint start, guint end,
                                unsigned kinds) {
  while (end-- > start) {
    const TdDecl *local = binder->locals->pdata[end];
    if (local->name != name || !(kinds & 1U << local->kind))
      continue;
    return !local->is_active && local->twin && local->twin->is_active ? local->twin : local;
  }
  return NULL;
}

void td_enter_local(TdBinder *binder, TdDecl *decl) {
  if (decl->kind == TD_DECL_DEFVAR || decl->kind == TD_DECL_OPERATOR_VARIABLE)
    decl->twin =
        find_local(binder, decl->name, binder->scope_start, binder->locals->len, 1U << decl->kind);
  g_ptr_array_add(binder->locals, decl);
}

guint td_scope_open(TdBinder *binder) {
  guint outer_start = binder->scope_start;
  binder->scope_start = binder->locals->len;
  binder->scopes++;
  return outer_start;
}

void td_scope_close(TdBinder *binder, guint outer_start) {
  g_ptr_array_set_size(binder->locals, (int)binder->scope_start);
  binder->scope_start = outer_start;
  binder->scopes--;
}

static const TdDecl *find_field(const TdBinder *binder, const char *name) {
  return binder->record && g_hash_table_contains(binder->root->fields, name)
             ? td_record_field(binder->record, name)
             : NULL;
}

static const TdDecl *find_innermost(const TdBinder *binder, const char *name) {
  guint fields = binder->record ? binder->fields_start : 0;
  const TdDecl *found = find_local(binder, name, fields, binder->locals->len, ~0U);
  found = found ? found : find_field(binder, name);
  return found ? found : find_local(binder, name, 0, fields, ~0U);
}

static const TdDecl *find_by_kind(const TdBinder *binder, const char *name) {
  guint end = binder->locals->len;
  const TdDecl *found = find_local(binder, name, 0, end, 1U << TD_DECL_OPERATOR_VARIABLE);
  found = found ? found : find_field(binder, name);
  found = found ? found : find_local(binder, name, 0, end, 1U << TD_DECL_ARGUMENT);
  found = found ? found : find_local(binder, name, 0, end, 1U << TD_DECL_DEFVAR);
  return found ? found : find_local(binder, name, 0, end, 1U << TD_DECL_LOOP_VARIABLE);
}

const TdDecl *td_lookup(const TdBinder *binder, const char *name, TdMode mode) {
  const TdDecl *found = binder->root->dialect >= TD_DIALECT_LEXICAL_SCOPES
                            ? find_innermost(binder, name)
                            : find_by_kind(binder, name);
  if (found)
    return found;
  if (!strcmp(name, "NAME"))
    return td_meaning(TD_MEANS_NAME);
  bool is_constant = !strcmp(name, "true") || !strcmp(name, "false");
  if (is_constant && binder->root->dialect >= TD_DIALECT_BOOLEANS)
    return td_meaning(TD_MEANS_CONSTANT);
  if (mode == TD_NAME_MODE)
    return td_meaning(TD_MEANS_TEXT);
  found = g_hash_table_lookup(binder->root->globals, name);
  return found ? found : td_meaning(TD_MEANS_NOTHING);
}
