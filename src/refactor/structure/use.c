#include "refactor/structure/use.h"

#include "base/patterns.h"

static bool is_list(TdSite site) {
  const TdNode *node = site.node;
  if (node->kind == TD_PASTE || node->kind == TD_SLICE)
    return node->kind == TD_PASTE ? node->size > 1 && is_list(site_at(site, node + 1))
                                  : td_nth(node, TD_AS_ITEM, 0)->kind == TD_RANGE;
  const TdDecl *decl =
      td_slot(site.unit, node->kind == TD_ACCESS ? td_child(node, TD_AS_NAME) : node);
  return node->kind == TD_LIST || (decl && decl->type.lists);
}

Use use_at(TdSite site, const TdNode *top, Use of_top) {
  const TdNode *node = site.node;
  const TdNode *parent = td_parent(node);
  if (node == top)
    return of_top;
  switch (parent->kind) {
  case TD_DEF:
  case TD_DEFM:
    return node->role == TD_AS_NAME ? AS_NAME : AS_OTHER;
  case TD_PASTE:
    if (is_list(site_at(site, parent)) || is_list(site))
      return AS_OPERAND;
    return MAX(use_at(site_at(site, parent), top, of_top),
               td_position(node) ? AS_PIECE : AS_FIRST_PIECE);
  case TD_ACCESS:
    return AS_BASE;
  case TD_SLICE:
    return node->role == TD_AS_VALUE ? AS_INDEXED : AS_OPERAND;
  case TD_BIT_SLICE:
    return node->role == TD_AS_VALUE ? AS_SLICED : AS_OPERAND;
  case TD_BITS:
    return AS_BITS;
  case TD_LABELLED:
    return use_at(site_at(site, parent), top, of_top);
  case TD_DAG:
    return node->role == TD_AS_VALUE ? AS_DAG_OPERATOR : AS_DAG_OPERAND;
  case TD_OPERATION:
    return td_is_operation(parent, "!if") && td_position(node) ? AS_OTHER : AS_OPERAND;
  case TD_ASSIGNMENT:
    return td_parent(parent)->kind == TD_OVERRIDE ? AS_CONVERTED : AS_OTHER;
  case TD_FIELD:
  case TD_PARAMETER:
  case TD_PARENT:
  case TD_INSTANCE:
  case TD_NAMED_ARGUMENT:
    return AS_CONVERTED;
  default:
    return AS_OTHER;
  }
}

// Whether the place would show that the value was converted to the parameter's type.
static bool shows_type(const Bound *bound, Use use) {
  const char *wanted = site_text(bound->type);
  TdSite value = bound->value;
  if (!wanted || value.node->kind == TD_UNSET ||
      !(use == AS_BITS || (use == AS_SLICED && value.node->kind != TD_INTEGER)
            ? bound->type.node->kind == TD_BITS_TYPE
            : use == AS_DAG_OPERAND && pattern_matches("\\A(bits?|int)\\b", wanted)))
    return false;
  const TdNode *name =
      value.node->kind == TD_ACCESS ? td_child(value.node, TD_AS_NAME) : value.node;
  bool is_int = value.node->kind == TD_OPERATION ||
                (value.node->kind == TD_INTEGER && place_text(site_place(value))[1] != 'b');
  return g_strcmp0(wanted, is_int ? "int" : site_text(declared_type(td_slot(value.unit, name))));
}

static bool is_arithmetic(const TdNode *node) {
  return node->kind == TD_OPERATION &&
         pattern_matches("\\A!(add|sub|mul|div|and|or|xor|shl|sr[al]|eq|ne|[lg][te])\\z",
                         node[1].text);
}

const char *use_cast_for(const Bound *bound, Use use) {
  const TdNode *node = bound->value.node;
  if ((use == AS_FIRST_PIECE || use == AS_NAME) && is_arithmetic(node))
    return "string";
  bool is_computed = node->kind == TD_OPERATION && !td_is_operation(node, "!cast");
  bool is_needed = use == AS_INDEXED
                       ? is_computed || node->kind == TD_LIST || node->kind == TD_PASTE
                   : use == AS_DAG_OPERATOR && is_computed ? !td_is_operation(node, "!getdagop")
                                                           : shows_type(bound, use);
  return !is_needed ? NULL : bound->type.node ? site_text(bound->type) : "";
}
