#include "td-sema/binder.h"

static void bind_statement(TdBinder *binder, const TdNode *node);

static TdType bind_child(TdBinder *binder, const TdNode *node, TdRole role) {
  return td_bind_value(binder, td_child(node, role), TD_VALUE_MODE);
}

static void bind_items(TdBinder *binder, const TdNode *node) {
  TD_EACH(item, node, TD_AS_ITEM)
    td_bind_value(binder, item, TD_VALUE_MODE);
}

static void append(Arena *arena, GPtrArray **list, const void *item) {
  *list = *list ? *list : arena_list(arena);
  g_ptr_array_add(*list, (void *)item);
}

// All declarations of a class share one record: `class X;` and its definition, or two #ifdef arms.
static TdRecord *open_record(TdBinder *binder, TdDecl *decl, const TdNode *statement) {
  const TdDecl *twin = decl->twin;
  bool is_template = decl->kind == TD_DECL_CLASS || decl->kind == TD_DECL_MULTICLASS;
  TdRecord *record = is_template && twin && twin->kind == decl->kind ? twin->record : NULL;
  if (!record) {
    record = ARENA_NEW(binder->arena, TdRecord);
    g_ptr_array_add(binder->root->records, record);
    if (!decl->owner && (decl->kind == TD_DECL_DEFM || (decl->kind == TD_DECL_DEF && !decl->name)))
      g_ptr_array_add(binder->root->makers, record);
  }
  // One that a half-edited file nests in itself must not become its own owner.
  if (!record->decl || (!decl->owner && (decl->is_active || !record->decl->is_active))) {
    record->decl = decl;
    record->statement = (TdSite){binder->inclusion->unit, statement};
    record->surrounding = binder->surrounding;
  }
  decl->record = record;
  decl->type.record = record;
  td_fill_slot(binder, statement, decl);
  return record;
}

static void bind_parameters(TdBinder *binder, TdRecord *record, const TdNode *node) {
  TD_EACH(parameter, node, TD_AS_PARAMETER) {
    TdType type = td_bind_type(binder, td_child(parameter, TD_AS_TYPE));
    const TdNode *name = td_child(parameter, TD_AS_NAME);
    if (!name)
      continue;
    TdDecl *argument = td_declare(binder, TD_DECL_ARGUMENT, name, type);
    EACH(const TdDecl, earlier, record->arguments)
      if (earlier->name == argument->name)
        argument->twin = earlier;
    append(binder->arena, &record->arguments, argument);
    // In `Node load = load` the default is the global.
    bind_child(binder, parameter, TD_AS_VALUE);
    td_enter_local(binder, argument);
    binder->fields_start = binder->locals->len;
  }
}

static void inherit(TdBinder *binder, TdRecord *record, TdRecord *parent) {
  record->has_unknown_parent |= !parent || parent->has_unknown_parent;
  if (!parent || parent == record)
    return;
  append(binder->arena, &record->parents, parent);
  if (record->decl->kind != TD_DECL_CLASS)
    return;
  record->ancestors = record->ancestors ? record->ancestors : arena_list(binder->arena);
  list_add_once(record->ancestors, parent);
  EACH(TdRecord, ancestor, parent->ancestors)
    list_add_once(record->ancestors, ancestor);
}

static void bind_class_or_def(TdBinder *binder, TdRecord *record, const TdNode *node) {
  guint outer = td_scope_open(binder);
  binder->record = record;
  binder->fields_start = binder->locals->len;
  bind_parameters(binder, record, node);
  TD_EACH(parent, node, TD_AS_PARENT)
    inherit(binder, record, td_bind_call(binder, parent, binder->root->classes));
  td_bind_statements(binder, node);
  binder->record = NULL;
  td_scope_close(binder, outer);
}

static TdRecord *declare_template(TdBinder *binder, TdDeclKind kind, const TdNode *node,
                                  GHashTable *names) {
  TdDecl *decl = td_declare(binder, kind, td_child(node, TD_AS_NAME), (TdType){0});
  td_enter(names, decl);
  return open_record(binder, decl, node);
}

static void bind_multiclass(TdBinder *binder, const TdNode *node) {
  GHashTable *multiclasses = binder->root->multiclasses;
  TdRecord *record = declare_template(binder, TD_DECL_MULTICLASS, node, multiclasses);
  TdRecord *outer_multiclass = binder->multiclass;
  guint outer = td_scope_open(binder);
  binder->multiclass = record;
  bind_parameters(binder, record, node);
  TD_EACH(parent, node, TD_AS_PARENT)
    inherit(binder, record, td_bind_call(binder, parent, multiclasses));
  td_bind_statements(binder, node);
  binder->multiclass = outer_multiclass;
  td_scope_close(binder, outer);
}

static TdRecord *declare_instance(TdBinder *binder, TdDeclKind kind, const TdNode *node) {
  const TdNode *name = td_child(node, TD_AS_NAME);
  td_bind_value(binder, name, TD_NAME_MODE);
  const TdDecl *meaning = td_slot(binder->inclusion->unit, name);
  bool is_plain = (meaning && meaning->kind == TD_MEANS_TEXT) || (name && name->kind == TD_STRING);
  TdDecl *decl = td_declare(binder, kind, is_plain ? name : node, (TdType){0});
  if (is_plain && kind == TD_DECL_DEF && !binder->multiclass)
    td_enter(binder->root->globals, decl);
  TdRecord *record = open_record(binder, decl, node);
  if (binder->multiclass)
    append(binder->arena, &binder->multiclass->members, record);
  return record;
}

// After the first parent, one that names a class is a class, and so are all that follow it.
static void bind_defm(TdBinder *binder, const TdNode *node) {
  TdRecord *record = declare_instance(binder, TD_DECL_DEFM, node);
  GHashTable *names = binder->root->multiclasses;
  TD_EACH(parent, node, TD_AS_PARENT) {
    const char *name = td_name(binder->inclusion->unit->file, parent);
    const TdDecl *class = g_hash_table_lookup(binder->root->classes, name);
    if (td_position(parent) > 0 && class && class->kind == TD_DECL_CLASS)
      names = binder->root->classes;
    inherit(binder, record, td_bind_call(binder, parent, names));
  }
}

static void bind_field(TdBinder *binder, const TdNode *node) {
  TdType type = td_bind_type(binder, td_child(node, TD_AS_TYPE));
  TdDecl *field = td_declare(binder, TD_DECL_FIELD, td_child(node, TD_AS_NAME), type);
  TdRecord *record = binder->record;
  record->fields = record->fields ? record->fields : arena_table(binder->arena);
  td_enter(record->fields, field);
  g_ptr_array_add(table_list(binder->arena, binder->root->fields, field->name), field);
  bind_child(binder, node, TD_AS_VALUE);
}

static void bind_assignment(TdBinder *binder, const TdNode *node) {
  bind_items(binder, node);
  bind_child(binder, node, TD_AS_VALUE);
}

static void bind_override(TdBinder *binder, const TdNode *node) {
  TD_EACH(assignment, node, TD_AS_ITEM) {
    td_bind_field_name(binder, td_child(assignment, TD_AS_NAME), binder->record);
    bind_assignment(binder, assignment);
  }
}

static void bind_defvar(TdBinder *binder, const TdNode *node) {
  TdType type = bind_child(binder, node, TD_AS_VALUE);
  TdDecl *decl = td_declare(binder, TD_DECL_DEFVAR, td_child(node, TD_AS_NAME), type);
  if (binder->scopes)
    td_enter_local(binder, decl);
  else
    td_enter(binder->root->globals, decl);
}

// A defset is declared once it is complete, and its braces open no scope.
static void bind_typed_name(TdBinder *binder, const TdNode *node, TdDeclKind kind,
                            GHashTable *names) {
  TdType type = td_bind_type(binder, td_child(node, TD_AS_TYPE));
  td_bind_statements(binder, node);
  td_enter(names, td_declare(binder, kind, td_child(node, TD_AS_NAME), type));
}

static void surround(TdBinder *binder, const TdNode *node) {
  TdSurrounding *surrounding = ARENA_NEW(binder->arena, TdSurrounding);
  const TdUnit *unit = binder->inclusion->unit;
  *surrounding = (TdSurrounding){{unit, node}, td_name(unit->file, node), binder->surrounding};
  binder->surrounding = surrounding;
}

static void bind_clause(TdBinder *binder, const TdNode *clause) {
  if (clause && td_bind_advance(binder, clause->start))
    bind_statement(binder, clause);
  // The #ifdef may end before the `let` does.
  else if (clause && (clause->kind == TD_LET || clause->kind == TD_BLOCK))
    td_bind_statements(binder, clause);
}

static void bind_scoped_clause(TdBinder *binder, const TdNode *clause) {
  guint outer = td_scope_open(binder);
  bind_clause(binder, clause);
  td_scope_close(binder, outer);
}

// Which fields a `let` names depends on the records within it; fields.c works that out.
static void bind_let(TdBinder *binder, const TdNode *node) {
  const TdSurrounding *outer = binder->surrounding;
  TD_EACH(assignment, node, TD_AS_ITEM) {
    td_bind_field_name(binder, td_child(assignment, TD_AS_NAME), NULL);
    bind_assignment(binder, assignment);
    surround(binder, assignment);
  }
  bind_clause(binder, td_child(node, TD_AS_BODY));
  binder->surrounding = outer;
}

static void bind_foreach(TdBinder *binder, const TdNode *node) {
  TdType type = bind_child(binder, node, TD_AS_VALUE);
  type.lists -= type.lists > 0;
  const TdSurrounding *outer_surrounding = binder->surrounding;
  guint outer = td_scope_open(binder);
  td_enter_local(binder,
                 td_declare(binder, TD_DECL_LOOP_VARIABLE, td_child(node, TD_AS_NAME), type));
  surround(binder, node);
  bind_clause(binder, td_child(node, TD_AS_BODY));
  td_scope_close(binder, outer);
  binder->surrounding = outer_surrounding;
}

static void bind_block(TdBinder *binder, const TdNode *node) {
  guint outer = td_scope_open(binder);
  td_bind_statements(binder, node);
  td_scope_close(binder, outer);
}

static void bind_declaration(TdBinder *binder, const TdNode *node) {
  GHashTable *classes = binder->root->classes;
  switch (node->kind) {
  case TD_CLASS:
    bind_class_or_def(binder, declare_template(binder, TD_DECL_CLASS, node, classes), node);
    break;
  case TD_MULTICLASS:
    bind_multiclass(binder, node);
    break;
  case TD_FIELD:
    bind_field(binder, node);
    break;
  case TD_DEFVAR:
    bind_defvar(binder, node);
    break;
  case TD_DEFSET:
    bind_typed_name(binder, node, TD_DECL_DEFSET, binder->root->globals);
    break;
  case TD_DEFTYPE:
    bind_typed_name(binder, node, TD_DECL_DEFTYPE, classes);
    break;
  case TD_FOREACH:
    bind_foreach(binder, node);
    break;
  default:
    break;
  }
}

static void bind_statement(TdBinder *binder, const TdNode *node) {
  switch (node->kind) {
  case TD_DEF:
    bind_class_or_def(binder, declare_instance(binder, TD_DECL_DEF, node), node);
    break;
  case TD_DEFM:
    bind_defm(binder, node);
    break;
  case TD_LET:
    bind_let(binder, node);
    break;
  case TD_OVERRIDE:
    bind_override(binder, node);
    break;
  case TD_BLOCK:
    bind_block(binder, node);
    break;
  case TD_IF:
    bind_child(binder, node, TD_AS_VALUE);
    bind_scoped_clause(binder, td_child(node, TD_AS_BODY));
    bind_scoped_clause(binder, td_child(node, TD_AS_OTHERWISE));
    break;
  case TD_ASSERT:
  case TD_DUMP:
    bind_items(binder, node);
    break;
  default:
    if (td_child(node, TD_AS_NAME))
      bind_declaration(binder, node);
  }
}

void td_bind_statements(TdBinder *binder, const TdNode *node) {
  TdListener listener = binder->reader->listener;
  TD_EACH(statement, node, TD_AS_BODY) {
    td_bind_catch_up(binder, statement->start);
    binder->open_statements++;
    bind_clause(binder, statement);
    if (--binder->open_statements == 0 && listener.take)
      listener.take(listener.context, binder->root, (TdSite){binder->inclusion->unit, statement});
  }
  td_bind_catch_up(binder, node->end);
}
