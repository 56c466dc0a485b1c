#include "td-parser/syntax.h"

#include <string.h>

static const TdNode *first_in_role(const TdNode *node, const TdNode *end, TdRole role) {
  while (node < end && node->role != role)
    node += node->size;
  return node < end ? node : NULL;
}

const TdNode *td_child(const TdNode *node, TdRole role) {
  return first_in_role(node + 1, node + node->size, role);
}

const TdNode *td_next(const TdNode *node) {
  const TdNode *parent = node - node->up;
  return first_in_role(node + node->size, parent + parent->size, node->role);
}

const TdNode *td_nth(const TdNode *node, TdRole role, unsigned index) {
  TD_EACH(child, node, role)
    if (index-- == 0)
      return child;
  return NULL;
}

unsigned td_position(const TdNode *node) {
  unsigned position = 0;
  for (const TdNode *at = td_child(node - node->up, node->role); at != node; at = td_next(at))
    position++;
  return position;
}

const TdNode *td_enclosing(const TdNode *node, TdKind kind) {
  do
    node = td_parent(node);
  while (node && node->kind != kind);
  return node;
}

const TdNode *td_node_at(const TdFile *file, uint32_t offset) {
  uint32_t low = 1;
  for (uint32_t high = file->nodes->size; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (file->nodes[middle].start <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  const TdNode *node = &file->nodes[low - 1];
  while (node->up && node->end <= offset)
    node -= node->up;
  return node;
}

bool td_has_error(const TdFile *file, Place range) {
  EACH(const Place, error, file->errors)
    if (error->offset < place_end(range) && range.offset < place_end(*error))
      return true;
  return false;
}

Place td_content(const TdFile *file, const TdNode *node) {
  uint32_t delimiter = node->kind == TD_STRING ? 1 : node->kind == TD_CODE ? 2 : 0;
  return (Place){file->source, node->start + delimiter, node->end - node->start - 2 * delimiter};
}

const char *td_name(const TdFile *file, const TdNode *node) {
  const TdNode *name = td_child(node, TD_AS_NAME);
  if (!name)
    return intern_string("");
  return name->text ? name->text : place_intern(td_content(file, name));
}

TdLetMode td_let_mode(const TdNode *setting) {
  const TdNode *mode = td_child(setting, TD_AS_MODE);
  if (!mode)
    return TD_REPLACES;
  return !strcmp(mode->text, "append") ? TD_APPENDS : TD_PREPENDS;
}

bool td_sets_whole_field(const TdNode *setting) {
  return !td_child(setting, TD_AS_MODE) && !td_child(setting, TD_AS_ITEM);
}

bool td_is_operation(const TdNode *node, const char *name) {
  const TdNode *operator_node = node->kind == TD_OPERATION ? td_child(node, TD_AS_NAME) : NULL;
  return operator_node && !g_strcmp0(operator_node->text, name);
}

bool td_is_lookup(const TdNode *node) {
  if (!td_is_operation(node, "!cast") && !td_is_operation(node, "!exists"))
    return false;
  const TdNode *type = td_child(node, TD_AS_TYPE);
  return type && type->kind == TD_IDENTIFIER;
}

SymbolKind td_declared_kind(const TdNode *node) {
  static const SymbolKind kinds[TD_KIND_COUNT] = {
      [TD_CLASS] = KIND_CLASS,     [TD_DEF] = KIND_DEF,       [TD_MULTICLASS] = KIND_MULTICLASS,
      [TD_DEFM] = KIND_DEFM,       [TD_DEFSET] = KIND_DEFSET, [TD_DEFTYPE] = KIND_DEFTYPE,
      [TD_DEFVAR] = KIND_DEFVAR,   [TD_FIELD] = KIND_FIELD,   [TD_PARAMETER] = KIND_ARGUMENT,
      [TD_FOREACH] = KIND_VARIABLE};
  return kinds[node->kind];
}
