// Gives defs a class for what they share.
//   def ADD : Inst<1, 2> { let Fast = 1; }      class Alu<int op> : Inst<op, 2> { let Fast = 1; }
//   def SUB : Inst<3, 2> { let Fast = 1; }      def ADD : Alu<1>;  def SUB : Alu<3>;

#include "edit/neighbour.h"
#include "refactor/rewrite/erase.h"
#include "refactor/structure/askers.h"
#include "refactor/structure/expand.h"
#include "refactor/structure/parts.h"
#include "refactor/structure/shared.h"
#include "refactor/structure/steps.h"
#include "td-sema/dialect.h"

#include <string.h>

static void add_defs(Arena *arena, TdSite site, GPtrArray *defs) {
  if (site.node->kind == TD_DEF)
    g_ptr_array_add(defs, arena_copy(arena, &site, sizeof site));
  TD_EACH_CHILD(child, site.node)
    if (site.node->kind != TD_DEF && (child->role == TD_AS_BODY || child->role == TD_AS_OTHERWISE))
      add_defs(arena, site_at(site, child), defs);
}

static void add_separator(Passage *passage, bool is_first) {
  passage_add(passage, is_first ? "<" : ",")->is_new = true;
  passage->gap = is_first ? (Gap){0} : GAP_SPACE;
}

static void add_parameters(Passage *passage, const Shared *shared) {
  EACH(const SharedArgument, parameter, shared->parameters) {
    const Bound *bound = parameter->values->pdata[0];
    add_separator(passage, parameter == shared->parameters->pdata[0]);
    expand_node(passage, bound->type, shared->scope);
    passage_add_after(passage, GAP_SPACE, parameter->name);
    if (parameter->fallback) {
      passage_add_after(passage, GAP_SPACE, "=");
      passage->gap = GAP_SPACE;
      expand_bound(passage, parameter->fallback, true);
    }
  }
  if (shared->parameters->len)
    passage_add(passage, ">");
}

// Past an argument that no def gives, the others go by name, as they did.
static void add_parent(Passage *passage, const SharedParent *parent) {
  passage_add(passage, parent->class->decl->name);
  guint count = 0;
  EACH(const SharedArgument, argument, parent->arguments) {
    add_separator(passage, count == 0);
    if (argument->position != count++) {
      passage_add(passage, argument->declared_as);
      passage_add_after(passage, GAP_SPACE, "=");
      passage->gap = GAP_SPACE;
    }
    if (argument->name)
      passage_add(passage, argument->name);
    else
      expand_bound(passage, argument->values->pdata[0], true);
  }
  if (count)
    passage_add(passage, ">");
}

static void add_body(Passage *passage, const Shared *shared) {
  passage_add_after(passage, shared->settings->len ? GAP_SPACE : (Gap){0},
                    shared->settings->len ? "{" : ";");
  EACH(const GPtrArray, copies, shared->settings) {
    TdSite setting = *(const TdSite *)copies->pdata[0];
    const TdNode *item = setting.node->kind == TD_FIELD ? setting.node : td_parent(setting.node);
    passage->gap = (Gap){1, INDENT_WIDTH};
    if (item->kind == TD_LET) {
      passage_add(passage, "let");
      passage->gap = GAP_SPACE;
      expand_node(passage, setting, shared->scope);
      passage_add(passage, ";");
    } else {
      Place place = site_place(site_at(setting, item));
      expand_range(passage, site_at(setting, td_parent(item)), erase_extent(passage->draft, place),
                   shared->scope);
    }
  }
  if (shared->settings->len)
    passage_add_after(passage, GAP_LINE, "}");
}

// As in LLVM's files, a head that needs several lines starts a new one with its colon.
static const char *class_text(const Draft *draft, const Shared *shared, Margin margin) {
  Passage *passage = passage_new(draft);
  passage_add(passage, "class");
  passage_add_after(passage, GAP_SPACE, shared->scope->step->name);
  add_parameters(passage, shared);
  Word *colon = passage_add_after(passage, GAP_SPACE, ":");
  EACH(const SharedParent, parent, shared->parents) {
    if (parent != shared->parents->pdata[0])
      passage_add(passage, ",")->is_new = true;
    passage->gap = GAP_SPACE;
    add_parent(passage, parent);
  }
  const char *head = passage_text(passage, margin);
  if (strpbrk(head, "\r\n") || margin.column + (int)strlen(head) + 2 > LINE_WIDTH)
    colon->gap = (Gap){1, CONTINUATION_WIDTH};
  add_body(passage, shared);
  return passage_text(passage, margin);
}

// It goes right after the token above, so that it borders on no text that is taken out.
static void insert_class(const Draft *draft, const Shared *shared) {
  Place place = site_place(shared->first_statement);
  Neighbour own = neighbour_at(draft_tokens(draft, place.source), place);
  Margin margin = margin_below(place, 0);
  const char *text = class_text(draft, shared, margin);
  const char *newline = margin.newline;
  if (own.first == 0)
    plan_add(draft->plan, (Place){place.source, place.source->start, 0},
             arena_printf(draft->arena, "%s%s%s", text, newline, newline));
  else
    plan_add(draft->plan,
             (Place){place.source, place_end(own.tokens.items[own.first - 1].place), 0},
             arena_printf(draft->arena, "%s%s%s%s", newline, margin_break(draft->arena, margin),
                          text, neighbour_has_blank_line(own, own.first - 1) ? "" : newline));
}

static void derive(const Draft *draft, const Shared *shared, guint index) {
  TdSite def = *(const TdSite *)shared->defs->pdata[index];
  Tokens tokens = draft_tokens(draft, def.unit->file->source);
  Passage *passage = passage_new(draft);
  passage_add(passage, shared->scope->step->name);
  guint count = shared->parameters->len;
  for (; count > 0; count--) {
    const SharedArgument *last = shared->parameters->pdata[count - 1];
    if (!last->fallback || shared_is_given(shared, last->values->pdata[index]))
      break;
  }
  for (guint i = 0; i < count; i++) {
    const Bound *bound =
        ((const SharedArgument *)shared->parameters->pdata[i])->values->pdata[index];
    add_separator(passage, i == 0);
    // The first argument is the third word.
    if (i && shared_is_given(shared, bound) &&
        tokens.items[tokens_index_at(tokens, bound->value.node->start)].starts_line)
      passage->gap = (Gap){1, 0, 2, true};
    expand_bound(passage, bound, true);
  }
  if (count)
    passage_add(passage, ">");
  Place parents = place_between(def.unit->file->source, td_child(def.node, TD_AS_PARENT)->start,
                                td_nth(def.node, TD_AS_PARENT, shared->parents->len - 1)->end);
  passage_keep_comments(passage, parents);
  plan_add(draft->plan, parents, passage_text(passage, margin_at(parents)));
}

static bool all_derive(const GPtrArray *defs, const char *class) {
  EACH(const TdSite, def, defs)
    if (!td_record_derives_from(record_of(*def), class))
      return false;
  return true;
}

static bool check_name(Program *program, const Step *step, const Source *source) {
  Diagnostics *diagnostics = program_diagnostics(program);
  const char *objection = td_name_objection(step->name, program_dialect(program));
  if (objection)
    diag_refuse(diagnostics, step->name_place, BAD_CLASS_NAME, step->name, objection);
  EACH(const Occurrence, rival,
       objection ? NULL : program_usage(program, step->name, LANGUAGE_TABLEGEN)->occurrences)
    if (rival->role == ROLE_DECLARATION && !diagnostics_failed(diagnostics) &&
        (rival->kind == KIND_CLASS || rival->kind == KIND_DEFTYPE) &&
        program_share_root(program, source->path, rival->place.source->path)) {
      diag_refuse(diagnostics, step->name_place, BAD_CLASS_NAME, step->name, "is taken");
      diag_note(diagnostics, rival->place, DECLARED_HERE);
    }
  return !diagnostics_failed(diagnostics);
}

Program *step_extract(Program *program, const Step *step, Verdicts *verdicts) {
  Diagnostics *diagnostics = program_diagnostics(program);
  Draft draft = draft_new(program);
  Place lines;
  GPtrArray *defs = arena_list(draft.arena);
  EACH(const TdSite, statement, parts_statements(program, step, &lines))
    add_defs(draft.arena, *statement, defs);
  if (defs->len == 0 && !diagnostics_failed(diagnostics))
    diag_refuse(diagnostics, step->name_place, NO_DEF_CHOSEN);
  if (diagnostics_failed(diagnostics))
    return program;
  if (all_derive(defs, step->name)) {
    diag_note(diagnostics, NOWHERE, EXTRACT_ALREADY_APPLIED, step->name);
    return program;
  }
  const Source *source = ((const TdSite *)defs->pdata[0])->unit->file->source;
  const Shared *shared = check_name(program, step, source) ? shared_of(&draft, step, defs) : NULL;
  if (!shared)
    return program;
  insert_class(&draft, shared);
  for (guint i = 0; i < defs->len; i++)
    derive(&draft, shared, i);
  GPtrArray *moved = arena_list(draft.arena);
  EACH(const GPtrArray, copies, shared->settings)
    EACH(const TdSite, setting, copies)
      g_ptr_array_add(moved, place_keep(draft.arena, site_place(*setting)));
  erase(&draft, moved);
  Program *after = draft_finish(&draft, step, REASON(EXTRACTED), verdicts);
  EACH(const Occurrence, class, program_usage(after, step->name, LANGUAGE_TABLEGEN)->occurrences)
    if (class->kind == KIND_CLASS && class->place.source->path == source->path)
      askers_check(after, step, class->symbol, false, verdicts);
  return after;
}
