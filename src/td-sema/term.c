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

static TdSite last_setting(const TdRecord *record, const char *field) {
  TdSite statement = record->statement;
  const TdNode *last = NULL;
  TD_EACH(item, statement.node, TD_AS_BODY) {
    const TdNode *setting = item->kind == TD_OVERRIDE ? td_child(item, TD_AS_ITEM) : item;
    if (setting && item->kind != TD_DEFVAR && td_name(statement.unit->file, setting) == field)
      last = setting;
  }
  if (last)
    return (TdSite){statement.unit, last};
  for (const TdSurrounding *around = record->surrounding; around; around = around->outer)
    if (around->name == field && around->site.node->kind == TD_ASSIGNMENT)
      return around->site;
  return (TdSite){0};
}

static TdTerm field_within(Arena *arena, const TdRecord *record, const char *field,
                           const TdCall *call, int depth) {
  TdSite setting = last_setting(record, field);
  if (setting.node)
    return td_term_follow((TdTerm){{setting.unit, td_child(setting.node, TD_AS_VALUE)}, call});
  TdCall *last = ARENA_NEW(arena, TdCall);
  TD_EACH(parent, record->statement.node, TD_AS_PARENT) {
    TdSite site = {record->statement.unit, parent};
    if (callee_of(site) && td_record_field(callee_of(site), field))
      *last = (TdCall){site, call};
  }
  if (!last->site.node || depth == LONGEST_CHAIN)
    return (TdTerm){0};
  return field_within(arena, callee_of(last->site), field, last, depth + 1);
}

TdTerm td_term_of_field(Arena *arena, const TdRecord *record, const char *field) {
  return field_within(arena, record, intern_string(field), NULL, 0);
}

GPtrArray *td_term_strings(Arena *arena, TdTerm term) {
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
      g_ptr_array_extend(strings, td_term_strings(arena, part), NULL, NULL);
  }
  return strings;
}
