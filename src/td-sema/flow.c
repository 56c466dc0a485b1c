#include "td-sema/flow.h"

struct TdFlow {
  Arena *arena;
  TdProject *project;
  GHashTable *uses_in; // TdRoot -> (TdDecl -> each TdSite that reads it).
};

typedef struct {
  TdFlow *flow;
  GHashTable *uses;
  GPtrArray *carriers; // TdDecl *: the variables and fields that the literal reaches.
  GPtrArray *fields;
} Trace;

TdFlow *td_flow_new(Arena *arena, TdProject *project) {
  TdFlow *flow = ARENA_NEW(arena, TdFlow);
  *flow = (TdFlow){arena, project, arena_table(arena)};
  return flow;
}

static GHashTable *uses_in(TdFlow *flow, const TdRoot *root) {
  GHashTable *uses = g_hash_table_lookup(flow->uses_in, root);
  if (uses)
    return uses;
  g_hash_table_insert(flow->uses_in, (TdRoot *)root, uses = arena_table(flow->arena));
  EACH(const TdUnit, unit, root->units)
    for (const TdNode *node = unit->file->nodes, *end = node + node->size; node < end; node++) {
      const TdDecl *decl = node->kind == TD_IDENTIFIER ? td_slot(unit, node) : NULL;
      bool is_read = node->role != TD_AS_NAME || td_parent(node)->kind == TD_ACCESS;
      if (!decl || decl->kind < TD_DECL_DEFVAR || decl->kind >= TD_MEANS_TEXT || !is_read ||
          decl->site.node == node)
        continue;
      TdSite *site = ARENA_NEW(flow->arena, TdSite);
      *site = (TdSite){unit, node->role == TD_AS_NAME ? td_parent(node) : node};
      g_ptr_array_add(table_list(flow->arena, uses, decl), site);
    }
  return uses;
}

// Whether the operand's text can be part of the result, and does not only steer it.
static bool passes_through(const TdNode *operation, unsigned position) {
  static const struct {
    const char *name;
    unsigned positions; // As bits.
  } passing[] = {{"!strconcat", ~0U}, {"!listconcat", ~0U}, {"!interleave", ~0U}, {"!cond", ~0U},
                 {"!if", 6},          {"!subst", 6},        {"!foreach", 4},      {"!filter", 2},
                 {"!foldl", 17},      {"!head", 1},         {"!tail", 1},         {"!listsplat", 1},
                 {"!listflatten", 1}, {"!listremove", 1},   {"!cast", 1},         {"!con", ~0U},
                 {"!tolower", 1},     {"!toupper", 1},      {"!substr", 1},       {"!sort", 2},
                 {"!switch", ~1U}};
  for (size_t i = 0; i < G_N_ELEMENTS(passing); i++)
    if (td_is_operation(operation, passing[i].name))
      return !td_is_lookup(operation) && passing[i].positions >> MIN(position, 31) & 1;
  return false;
}

static void carry(Trace *trace, const TdDecl *decl) {
  if (decl && decl->kind < TD_MEANS_TEXT)
    list_add_once(trace->carriers, decl);
}

// An element of an operator's list also becomes its variable.
static void carry_element(Trace *trace, TdSite site) {
  const TdNode *operation = td_parent(site.node);
  bool is_fold = td_is_operation(operation, "!foldl");
  if (td_position(site.node) == 1 && (is_fold || td_is_operation(operation, "!foreach")))
    carry(trace, td_slot(site.unit, td_nth(operation, TD_AS_ITEM, is_fold ? 3 : 0)));
}

static void follow(Trace *trace, TdSite site) {
  for (const TdNode *outer; (outer = td_parent(site.node)); site.node = outer) {
    switch (outer->kind) {
    case TD_FIELD:
    case TD_ASSIGNMENT:
      list_add_once(trace->fields, td_name(site.unit->file, outer));
      // Fall through.
    case TD_DEFVAR:
    case TD_PARAMETER:
    case TD_FOREACH:
      carry(trace, td_slot(site.unit, td_child(outer, TD_AS_NAME)));
      return;
    case TD_PARENT:
    case TD_INSTANCE:
      carry(trace, td_argument_for(site));
      return;
    case TD_OPERATION:
      carry_element(trace, site);
      if (!passes_through(outer, td_position(site.node)))
        return;
      break;
    case TD_CASE:
      if (td_position(site.node) == 0)
        return;
      break;
    case TD_JOINED_STRING:
    case TD_PASTE:
    case TD_LIST:
    case TD_SLICE:
    case TD_DAG:
    case TD_LABELLED:
    case TD_NAMED_ARGUMENT:
      break;
    default:
      return;
    }
  }
}

GPtrArray *td_flow_fields(TdFlow *flow, Place place) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  g_ptr_array_add(sources, (Source *)place.source);
  GPtrArray *fields = arena_list(flow->arena);
  EACH(const TdRoot, root, td_project_roots(flow->project, sources)) {
    Trace trace = {flow, uses_in(flow, root), arena_list(flow->arena), fields};
    EACH(const TdUnit, unit, root->units)
      if (unit->file->source == place.source)
        follow(&trace, (TdSite){unit, td_node_at(unit->file, place.offset)});
    EACH(const TdDecl, carrier, trace.carriers)
      EACH(const TdSite, use, g_hash_table_lookup(trace.uses, carrier))
        follow(&trace, *use);
  }
  return fields;
}
