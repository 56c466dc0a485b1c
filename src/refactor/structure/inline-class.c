//   class Alu<int op> : Inst<op> { let Size = 2; }
//   def ADD : Alu<1>;                               def ADD : Inst<1> { let Size = 2; }
//
// The class's body moves behind the later parents and the `let`s around the use, which used to
// override it. So what those set is left out.

#include "edit/neighbour.h"
#include "refactor/structure/inline.h"

typedef struct {
  const Draft *draft;
  const Scope *scope;
  const TdRecord *class;
  TdSite user;
  Passage *items;
} Inlining;

static void refuse(const Inlining *inlining, TdSite cause, const char *why) {
  Diagnostics *diagnostics = program_diagnostics(inlining->draft->program);
  if (diagnostics_failed(diagnostics))
    return;
  diag_refuse(diagnostics, site_place(inlining->scope->call), CANNOT_WRITE_OUT,
              inlining->scope->step->name, why);
  diag_note(diagnostics, site_place(cause), DECLARED_HERE);
}

static bool is_set_in_body(TdSite record, const char *field) {
  TD_EACH(item, record.node, TD_AS_BODY)
    if (item->kind == TD_OVERRIDE && td_name(record.unit->file, item + 1) == field &&
        td_sets_whole_field(item + 1) && !td_is_skipped(record.unit, item->start))
      return true;
  return false;
}

// Whether the record will have the field before its body is read.
static bool will_inherit(const Inlining *inlining, const char *field) {
  TdSite class = inlining->class->statement;
  TD_EACH(parent, inlining->user.node, TD_AS_PARENT) {
    const TdRecord *other = record_called(site_at(inlining->user, parent));
    if (other && other != inlining->class && td_record_field(other, field))
      return true;
  }
  return body_is_inherited_from(site_at(class, td_child(class.node, TD_AS_PARENT)), field);
}

static bool is_overridden(const Inlining *inlining, TdSite setting) {
  TdSite call = inlining->scope->call;
  const char *field = td_name(setting.unit->file, setting.node);
  if (body_is_inherited_from(site_at(call, td_next(call.node)), field))
    return true;
  bool is_set_outside = body_is_set_outside(record_of(inlining->user), field);
  if (setting.node->kind != TD_FIELD)
    return is_set_outside || is_set_in_body(inlining->user, field);
  if (is_set_outside && !will_inherit(inlining, field))
    refuse(inlining, setting, "a 'let' around this use sets a field that only the class declares");
  return is_set_outside;
}

// A defm has no body, so it gets a `let` around it.
static void add_assignment(const Inlining *inlining, TdSite assignment) {
  Passage *items = inlining->items;
  bool is_around = inlining->user.node->kind == TD_DEFM;
  if (is_around && items->words->len)
    passage_add(items, ",");
  else
    passage_add_after(items, GAP_LINE, "let");
  items->gap = GAP_SPACE;
  TdSite value = site_at(assignment, td_child(assignment.node, TD_AS_VALUE));
  expand_range(items, assignment,
               place_between(site_place(value).source, assignment.node->start, value.node->start),
               inlining->scope);
  items->gap = GAP_SPACE;
  const TdDecl *field =
      td_record_field(inlining->class, td_name(assignment.unit->file, assignment.node));
  expand_bound(items, &(Bound){value, inlining->scope, declared_type(field)}, !is_around);
  if (!is_around)
    passage_add(items, ";");
}

static void add_items(const Inlining *inlining) {
  TdSite class = inlining->class->statement;
  if (!td_child(class.node, TD_AS_BODY))
    return;
  Tokens tokens = draft_tokens(inlining->draft, class.unit->file->source);
  int first = tokens_partner(tokens, tokens_index_at(tokens, class.node->end - 1)) + 1;
  TD_EACH(item, class.node, TD_AS_BODY) {
    Neighbour own = neighbour_at(tokens, td_place(class.unit->file, item));
    own.first = first;
    first = own.last + 1;
    const TdNode *setting = body_setting(item);
    if (item->kind == TD_DEFVAR || (setting && is_overridden(inlining, site_at(class, setting))))
      continue;
    if (inlining->user.node->kind != TD_DEFM) {
      inlining->items->gap = (Gap){1U + neighbour_has_blank_line(own, own.first - 1)};
      expand_range(inlining->items, class, neighbour_place(own), inlining->scope);
    } else if (item->kind == TD_OVERRIDE) {
      add_assignment(inlining, site_at(class, item + 1));
    } else {
      refuse(inlining, site_at(class, item), "a defm has no body that could take its own");
    }
  }
}

static void replace_parent(const Inlining *inlining) {
  TdSite call = inlining->scope->call;
  TdSite class = inlining->class->statement;
  Place parents = NOWHERE;
  TD_EACH(parent, class.node, TD_AS_PARENT)
    parents = place_between(class.unit->file->source,
                            parents.source ? parents.offset : parent->start, parent->end);
  Passage *passage = passage_new(inlining->draft);
  if (parents.source)
    expand_range(passage, class, parents, inlining->scope);
  passage_keep_comments(passage, site_place(call));
  if (!parents.source) {
    body_drop_parents(inlining->draft, call, call.node);
    return;
  }
  plan_add(inlining->draft->plan, site_place(call),
           passage_text(passage, margin_at(site_place(call))));
}

void inline_class(const Draft *draft, const Scope *scope) {
  Inlining inlining = {draft, scope, record_called(scope->call), site_parent(scope->call),
                       passage_new(draft)};
  replace_parent(&inlining);
  EACH(const TdSite, let, body_outer_lets(draft->arena, inlining.class))
    if (!is_overridden(&inlining, *let))
      add_assignment(&inlining, *let);
  add_items(&inlining);
  if (inlining.user.node->kind != TD_DEFM) {
    body_prepend(draft, inlining.user, inlining.items);
  } else if (inlining.items->words->len) {
    Place start = {site_place(inlining.user).source, inlining.user.node->start, 0};
    passage_add_after(inlining.items, GAP_SPACE, "in");
    plan_append(draft->plan, start,
                arena_printf(draft->arena, "%s%s", passage_text(inlining.items, margin_at(start)),
                             margin_break(draft->arena, margin_at(start))));
  }
}
