//   multiclass Alu<int op> { def rr : Inst<op>; def ri : Inst<op> { let Size = 4; } }
//   defm ADD : Alu<1>, Slow;      def ADDrr : Inst<1>, Slow;  def ADDri : Inst<1>, Slow { ... }
//
// A defm's classes and the `let`s around it override all that the multiclass sets. Written out,
// they would lose, so what they set is left out.

#include "base/patterns.h"
#include "refactor/rewrite/erase.h"
#include "refactor/structure/inline.h"

#include <string.h>

// A defm with the name and the classes of the use, and the multiclasses from `first` up to `end`,
// which are read in `own`.
static void add_defm(Passage *passage, const Scope *scope, TdSite first, const TdNode *end,
                     const Scope *own) {
  TdSite user = site_parent(scope->call);
  if (!first.node || first.node == end || !calls_multiclass(first))
    return;
  passage_add_after(passage, GAP_LINE, "defm");
  passage->gap = GAP_SPACE;
  if (user.node->kind == TD_MULTICLASS)
    passage_add(passage, "\"\"");
  else if (td_child(user.node, TD_AS_NAME))
    expand_node(passage, site_at(user, td_child(user.node, TD_AS_NAME)), scope->outer);
  for (TdSite parent = first; parent.node && parent.node != end && calls_multiclass(parent);
       parent.node = td_next(parent.node))
    expand_parent(passage, parent, own, parent.node == first.node);
  expand_further_classes(passage, scope, false);
  passage_add(passage, ";");
}

// The `let`s around a multiclass apply to what it declares itself.
static void add_body(Passage *passage, const Scope *scope) {
  const TdRecord *multiclass = record_called(scope->call);
  TdSite declaration = multiclass->statement;
  if (!td_child(declaration.node, TD_AS_BODY))
    return;
  const TdRecord *user = record_of(site_parent(scope->call));
  bool has_lets = false;
  EACH(const TdSite, let, body_outer_lets(passage->draft->arena, multiclass)) {
    if (body_is_set_outside(user, td_name(let->unit->file, let->node)))
      continue;
    passage_add_after(passage, has_lets ? (Gap){0} : GAP_LINE, has_lets ? "," : "let");
    passage->gap = GAP_SPACE;
    expand_node(passage, *let, scope);
    has_lets = true;
  }
  if (has_lets)
    passage_add_after(passage, GAP_SPACE, "in {");
  const Source *source = declaration.unit->file->source;
  Tokens tokens = draft_tokens(passage->draft, source);
  int closer = tokens_index_at(tokens, declaration.node->end - 1);
  passage->gap = (Gap){1, has_lets ? INDENT_WIDTH : 0};
  expand_range(passage, declaration,
               place_between(source, tokens.items[tokens_partner(tokens, closer) + 1].place.offset,
                             place_end(tokens.items[closer - 1].place)),
               scope);
  if (has_lets)
    passage_add_after(passage, GAP_LINE, "}");
}

static bool is_overridden(const Scope *scope, const TdFile *file, const TdNode *node) {
  if (node->kind != TD_ASSIGNMENT && node->kind != TD_FIELD)
    return false;
  TdSite call = scope->call;
  const char *field = td_name(file, node);
  return body_is_inherited_from(site_at(call, td_next(call.node)), field) ||
         (node->kind == TD_ASSIGNMENT && td_parent(call.node)->kind == TD_DEFM &&
          body_is_set_outside(record_of(site_parent(call)), field));
}

// The text is a file of its own for as long as `erase` needs.
static const TdFile *without_overridden(const Draft *draft, const Scope *scope, const char *text) {
  TdProject *project = program_td(draft->program);
  const TdFile *file = td_project_file(
      project, source_new(draft->arena, intern_string("inlined.td"), text, strlen(text)));
  GPtrArray *places = arena_list(draft->arena);
  for (const TdNode *node = file->nodes; node < file->nodes + file->nodes->size; node++)
    if (is_overridden(scope, file, node))
      g_ptr_array_add(places, place_keep(draft->arena, td_place(file, node)));
  Draft own = draft_beside(draft);
  erase(&own, places);
  return td_project_file(project, plan_result(own.plan, file->source));
}

static const TdFile *laid_out(const Scope *scope, Passage *passage, Margin margin) {
  return without_overridden(passage->draft, scope,
                            arena_printf(passage->draft->arena, "%*s%s", margin.column, "",
                                         passage_text(passage, margin)));
}

static const char *text_of(Arena *arena, const TdFile *file) {
  return g_strstrip(arena_printf(arena, "%s", file->source->text));
}

static void replace_defm(const Draft *draft, const Scope *scope, Passage *passage) {
  Arena *arena = draft->arena;
  TdSite user = site_parent(scope->call);
  Place place = site_place(user);
  Tokens tokens = draft_tokens(draft, place.source);
  int first = tokens_index_at(tokens, place.offset);
  bool starts_line = tokens.items[first].starts_line;
  Margin margin = margin_below(place, starts_line ? 0 : INDENT_WIDTH);
  const TdFile *file = laid_out(scope, passage, margin);
  const TdNode *statement = td_child(file->nodes, TD_AS_BODY);
  const char *closer =
      statement && !td_next(statement) ? "" : draft_open_braces(draft, user.unit->file, user.node);
  const char *text = text_of(arena, file);
  int next = tokens_index_at(tokens, user.node->end - 1) + 1;
  bool would_hide_next = next < tokens.count && !tokens.items[next].starts_line &&
                         tokens.items[next].kind != TOKEN_COMMENT &&
                         pattern_matches("//[^\\r\\n]*\\z", text);
  passage_keep_comments(passage, place);
  bool needs_line = !starts_line && (*closer || strpbrk(text, "\r\n"));
  if (needs_line)
    place = place_between(place.source, place_end(tokens.items[first - 1].place), user.node->end);
  plan_add(draft->plan, place,
           arena_printf(arena, "%s%s%s%s", needs_line ? margin_break(arena, margin) : "", text,
                        closer, would_hide_next && !*closer ? margin.newline : ""));
}

void inline_multiclass(const Draft *draft, const Scope *scope) {
  TdSite call = scope->call;
  TdSite user = site_parent(call);
  TdSite multiclass = record_called(call)->statement;
  Passage *passage = passage_new(draft);
  if (user.node->kind == TD_DEFM)
    add_defm(passage, scope, site_at(user, td_child(user.node, TD_AS_PARENT)), call.node,
             scope->outer);
  add_defm(passage, scope, site_at(multiclass, td_child(multiclass.node, TD_AS_PARENT)), NULL,
           scope);
  add_body(passage, scope);
  add_defm(passage, scope, site_at(call, td_next(call.node)), NULL, scope->outer);
  if (user.node->kind == TD_DEFM) {
    replace_defm(draft, scope, passage);
    return;
  }
  const TdNode *last = call.node;
  while (td_next(last))
    last = td_next(last);
  body_drop_parents(draft, call, last);
  body_prepend(draft, user, passage);
}
