#include "td-sema/term.h"

// Broken text may have a name that leads back to itself.
enum { LONGEST_CHAIN = 200 };

static TdTerm value_of(const TdDecl *decl, const TdCall *call) {
  return (TdTerm){{decl->site.unit, td_child(td_decl_statement(decl), TD_AS_VALUE)}, call};
}

static const TdRecord *callee_of(TdSite call) {
  const TdDecl *callee = td_slot(call.unit, td_child(call.node, TD_AS_NAME));
  return callee ? callee->record : NULL;
}

static TdTerm given_for(const TdDecl *argument, const TdCall *call) {
  if (!call || callee_of(call->site) != argument->owner)
    return (TdTerm){0};
  TD_EACH(item, call->site.node, TD_AS_ITEM)
    if (td_argument_for((TdSite){call->site.unit, item}) == argument)
      return (TdTerm){
          {call->site.unit, item->kind == TD_NAMED_ARGUMENT ? td_child(item, TD_AS_VALUE) : item},
          call->caller};
  return value_of(argument, call);
}

TdTerm td_term_follow(TdTerm term) {
  for (int length = 0; length < LONGEST_CHAIN; length++) {
    const TdDecl *decl = term.site.node ? td_slot(term.site.unit, term.site.node) : NULL;
    if (decl && decl->kind == TD_DECL_DEFVAR)
      term = value_of(decl, term.call);
    else if (decl && decl->kind == TD_DECL_ARGUMENT)
      term = given_for(decl, term.call);
    else
      return term;
  }
  return (TdTerm){0};
}

// The settings that make up the value of one field: the last whole one, and those that add to it.
typedef struct {
  Arena *arena;
  const char *field;
  GPtrArray *parts; // TdTerm *.
} FieldValue;

static bool is_blank(TdTerm term) {
  const TdNode *node = term.site.node;
  return node &&
         (node->kind == TD_UNSET || (node->kind == TD_STRING && !td_site_place(term.site).length));
}

static void add_setting(FieldValue *value, TdSite setting, const TdCall *call) {
  GPtrArray *parts = value->parts;
  if (td_name(setting.unit->file, setting.node) != value->field)
    return;
  if (td_let_mode(setting.node) == TD_REPLACES ||
      (parts->len == 1 && is_blank(*(TdTerm *)parts->pdata[0])))
    g_ptr_array_set_size(parts, 0);
  const TdNode *given = td_child(setting.node, TD_AS_VALUE);
  TdTerm term = td_term_follow((TdTerm){{setting.unit, given}, call});
  if (given)
    g_ptr_array_add(parts, arena_copy(value->arena, &term, sizeof term));
}

// The outermost `let` applies first.
static void add_lets(FieldValue *value, const TdSurrounding *around, const TdCall *call) {
  if (!around)
    return;
  add_lets(value, around->outer, call);
  if (around->site.node->kind == TD_ASSIGNMENT)
    add_setting(value, around->site, call);
}

static void add_settings(FieldValue *value, const TdRecord *record, const TdCall *call, int depth) {
  TdSite statement = record->statement;
  TdCall *last = ARENA_NEW(value->arena, TdCall);
  TD_EACH(parent, statement.node, TD_AS_PARENT) {
    TdSite site = {statement.unit, parent};
    if (callee_of(site) && td_record_field(callee_of(site), value->field))
      *last = (TdCall){site, call};
  }
  if (last->site.node && depth < LONGEST_CHAIN)
    add_settings(value, callee_of(last->site), last, depth + 1);
  add_lets(value, record->surrounding, call);
  TD_EACH(item, statement.node, TD_AS_BODY) {
    const TdNode *setting = item->kind == TD_OVERRIDE ? td_child(item, TD_AS_ITEM) : item;
    if (setting && item->kind != TD_DEFVAR)
      add_setting(value, (TdSite){statement.unit, setting}, call);
  }
}

static GPtrArray *parts_of_field(Arena *arena, const TdRecord *record, const char *field) {
  FieldValue value = {arena, intern_string(field), arena_list(arena)};
  add_settings(&value, record, NULL, 0);
  return value.parts;
}

TdTerm td_term_of_field(Arena *arena, const TdRecord *record, const char *field) {
  const GPtrArray *parts = parts_of_field(arena, record, field);
  if (parts->len > 1)
    return (TdTerm){.is_joined = true};
  return parts->len ? *(TdTerm *)parts->pdata[0] : (TdTerm){0};
}

static GPtrArray *strings_of(Arena *arena, TdTerm term) {
  GPtrArray *strings = arena_list(arena);
  const TdNode *node = term.site.node;
  if (node && node->kind == TD_STRING)
    g_ptr_array_add(strings, place_keep(arena, td_site_place(term.site)));
  if (!node || (node->kind != TD_LIST && !td_is_operation(node, "!listconcat") &&
                !(node->kind == TD_PASTE && td_child(node, TD_AS_ITEM))))
    return strings;
  TD_EACH(item, node, TD_AS_ITEM) {
    TdTerm part = td_term_part(term, item);
    bool is_string = part.site.node && part.site.node->kind == TD_STRING;
    if (part.site.node != node && (node->kind == TD_LIST) == is_string)
      g_ptr_array_extend(strings, strings_of(arena, part), NULL, NULL);
  }
  return strings;
}

GPtrArray *td_term_strings_of_field(Arena *arena, const TdRecord *record, const char *field) {
  const GPtrArray *parts = parts_of_field(arena, record, field);
  GPtrArray *strings = arena_list(arena);
  // What is appended to a string is no string of its own.
  EACH(const TdTerm, part, parts)
    if (parts->len == 1 || (part->site.node && part->site.node->kind != TD_STRING))
      g_ptr_array_extend(strings, strings_of(arena, *part), NULL, NULL);
  return strings;
}
