// Binds the names in a value, and infers just enough of its type to know whose field `.f` is.

#include "td-sema/binder.h"
#include "td-sema/dialect.h"

#include <string.h>

static TdType bind_operand(TdBinder *binder, const TdNode *node) {
  return td_bind_value(binder, node, TD_VALUE_MODE);
}

// Values that meet in a list or an `!if` have a class in common, so either leads to the field.
static TdType merge(TdType a, TdType b) {
  return (TdType){a.record ? a.record : b.record, MAX(a.lists, b.lists)};
}

static TdType list_of(TdType type) { return (TdType){type.record, type.lists + 1}; }

static TdType element_of(TdType type) { return (TdType){type.record, MAX(type.lists, 1) - 1}; }

static TdType fill(TdBinder *binder, const TdNode *node, const TdDecl *decl) {
  decl = decl ? decl : td_meaning(TD_MEANS_NOTHING);
  td_fill_slot(binder, node, decl);
  return decl->type;
}

TdType td_bind_type(TdBinder *binder, const TdNode *node) {
  if (node && node->kind == TD_LIST_TYPE)
    return list_of(td_bind_type(binder, td_child(node, TD_AS_TYPE)));
  if (node && node->kind == TD_IDENTIFIER)
    return fill(binder, node, g_hash_table_lookup(binder->root->classes, node->text));
  return (TdType){0};
}

TdType td_bind_field_name(TdBinder *binder, const TdNode *name, const TdRecord *record) {
  if (!name)
    return (TdType){0};
  const TdDecl *field = record ? td_record_field(record, name->text) : NULL;
  if (!field && (!record || record->has_unknown_parent))
    field = td_meaning(TD_MEANS_SOME_FIELD);
  return fill(binder, name, field);
}

static void bind_named_argument(TdBinder *binder, const TdNode *node, const TdRecord *callee) {
  const TdNode *name = td_child(node, TD_AS_NAME);
  const char *text = td_name(binder->inclusion->unit->file, node);
  const TdDecl *found = NULL;
  EACH(const TdDecl, argument, callee ? callee->arguments : NULL)
    if (argument->name == text && (!found || argument->is_active))
      found = argument;
  if (name)
    fill(binder, name, found);
  bind_operand(binder, td_child(node, TD_AS_VALUE));
}

TdRecord *td_bind_call(TdBinder *binder, const TdNode *node, GHashTable *names) {
  const TdNode *name = td_child(node, TD_AS_NAME);
  const TdDecl *callee = name ? g_hash_table_lookup(names, name->text) : NULL;
  TdRecord *record = callee ? callee->record : NULL;
  if (name)
    fill(binder, name, callee);
  TD_EACH(item, node, TD_AS_ITEM)
    if (item->kind == TD_NAMED_ARGUMENT)
      bind_named_argument(binder, item, record);
    else
      bind_operand(binder, item);
  return record;
}

// Right of a `#` between strings, an identifier is text unless it names a local.
static TdType bind_paste(TdBinder *binder, const TdNode *node, TdMode mode) {
  const TdNode *first = td_child(node, TD_AS_ITEM);
  TdType type = {0};
  TD_EACH(item, node, TD_AS_ITEM) {
    TdType item_type = td_bind_value(binder, item, mode);
    if (item == first || type.lists)
      type = merge(type, item_type);
    mode = type.lists ? TD_VALUE_MODE : TD_NAME_MODE;
  }
  return type.lists ? type : (TdType){0};
}

static TdType bind_access(TdBinder *binder, const TdNode *node) {
  const TdNode *base = td_child(node, TD_AS_VALUE);
  const TdNode *name = td_child(node, TD_AS_NAME);
  const TdRecord *record = bind_operand(binder, base).record;
  // An operator that folds at once yields a def, with more fields than its type promises.
  if (record && name && base->kind == TD_OPERATION && !td_record_field(record, name->text))
    record = NULL;
  return td_bind_field_name(binder, name, record);
}

static TdType bind_slice(TdBinder *binder, const TdNode *node) {
  TdType type = bind_operand(binder, td_child(node, TD_AS_VALUE));
  bool is_element = true;
  TD_EACH(item, node, TD_AS_ITEM)
    if (bind_operand(binder, item).lists || item->kind == TD_RANGE || td_next(item))
      is_element = false;
  return is_element ? element_of(type) : type;
}

static TdType bind_list(TdBinder *binder, const TdNode *node) {
  TdType type = td_bind_type(binder, td_child(node, TD_AS_TYPE));
  TD_EACH(item, node, TD_AS_ITEM)
    type = merge(type, bind_operand(binder, item));
  return list_of(type);
}

static void declare_variable(TdBinder *binder, const TdNode *node, TdType type) {
  if (node && node->kind == TD_IDENTIFIER)
    td_enter_local(binder, td_declare(binder, TD_DECL_OPERATOR_VARIABLE, node, type));
  else
    bind_operand(binder, node);
}

static const TdNode *operand(const TdNode *node, unsigned index) {
  return td_nth(node, TD_AS_ITEM, index);
}

// !foreach(variable, list, body), and likewise !filter and !sort.
static TdType bind_mapping(TdBinder *binder, const TdNode *node) {
  TdType list = bind_operand(binder, operand(node, 1));
  guint outer = td_scope_open(binder);
  const TdNode *variable = operand(node, 0);
  if (binder->root->dialect >= TD_DIALECT_MODERN ||
      (variable && variable->kind == TD_IDENTIFIER &&
       td_lookup(binder, variable->text, TD_VALUE_MODE)->kind == TD_MEANS_NOTHING))
    declare_variable(binder, operand(node, 0), element_of(list));
  else
    bind_operand(binder, operand(node, 0));
  TdType body = bind_operand(binder, operand(node, 2));
  td_scope_close(binder, outer);
  return list.lists && td_is_operation(node, "!foreach") ? list_of(body) : list;
}

// !foldl(start, list, accumulator, variable, body).
static TdType bind_fold(TdBinder *binder, const TdNode *node) {
  TdType start = bind_operand(binder, operand(node, 0));
  TdType list = bind_operand(binder, operand(node, 1));
  guint outer = td_scope_open(binder);
  declare_variable(binder, operand(node, 2), start);
  declare_variable(binder, operand(node, 3), element_of(list));
  TdType body = bind_operand(binder, operand(node, 4));
  td_scope_close(binder, outer);
  return merge(start, body);
}

static TdType bind_operation(TdBinder *binder, const TdNode *node) {
  // The result is the named type or the operands from `first` to `last`, with `lists` more lists.
  static const struct {
    const char *name;
    unsigned first, last;
    int lists;
  } results[] = {
      {"!cast", 1, 0, 0},         {"!if", 1, 2, 0},        {"!listconcat", 0, ~0U, 0},
      {"!cond", 0, ~0U, 0},       {"!head", 0, 0, -1},     {"!tail", 0, 0, 0},
      {"!subst", 2, 2, 0},        {"!listsplat", 0, 0, 1}, {"!listremove", 0, 0, 0},
      {"!listflatten", 0, 0, -1}, {"!range", 1, 0, 1},     {"!instances", 1, 0, 1},
      {"!getop", 1, 0, 0},        {"!getdagop", 1, 0, 0},  {"!getdagarg", 1, 0, 0},
      {"!switch", 1, ~0U, 0},     {NULL, 1, 0, 0},
  };
  if (td_is_operation(node, "!foreach") || td_is_operation(node, "!filter") ||
      td_is_operation(node, "!sort"))
    return bind_mapping(binder, node);
  if (td_is_operation(node, "!foldl"))
    return bind_fold(binder, node);
  const char *name = td_name(binder->inclusion->unit->file, node);
  size_t row = 0;
  while (results[row].name && strcmp(results[row].name, name) != 0)
    row++;

  TdType type = td_bind_type(binder, td_child(node, TD_AS_TYPE));
  unsigned index = 0;
  TD_EACH(item, node, TD_AS_ITEM) {
    TdType item_type = bind_operand(binder, item);
    if (index >= results[row].first && index <= results[row].last)
      type = merge(type, item_type);
    index++;
  }
  if (!results[row].name)
    return (TdType){0};
  if (type.lists == 1 && !strcmp(name, "!listflatten"))
    return type;
  return results[row].lists > 0 ? list_of(type) : results[row].lists ? element_of(type) : type;
}

TdType td_bind_value(TdBinder *binder, const TdNode *node, TdMode mode) {
  if (!node)
    return (TdType){0};
  switch (node->kind) {
  case TD_IDENTIFIER:
    return fill(binder, node, td_lookup(binder, node->text, mode));
  case TD_INSTANCE:
    return (TdType){td_bind_call(binder, node, binder->root->classes)};
  case TD_PASTE:
    return bind_paste(binder, node, mode);
  case TD_ACCESS:
    return bind_access(binder, node);
  case TD_SLICE:
    return bind_slice(binder, node);
  case TD_LIST:
    return bind_list(binder, node);
  case TD_OPERATION:
    return bind_operation(binder, node);
  default: {
    TdType last = {0};
    TD_EACH_CHILD(child, node)
      last = bind_operand(binder, child);
    return node->kind == TD_CASE ? last : (TdType){0};
  }
  }
}
