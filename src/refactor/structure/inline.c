// Writes out the uses of a class, a multiclass or a defvar. The declaration goes with the last one.

#include "refactor/structure/inline.h"

#include "refactor/rewrite/erase.h"
#include "refactor/rewrite/steps.h"
#include "refactor/select/select.h"
#include "refactor/select/suggest.h"
#include "refactor/structure/askers.h"
#include "refactor/structure/parts.h"
#include "refactor/structure/steps.h"

typedef struct {
  Draft draft;
  const Step *step;
  Choice choice;
  TdSite declaration;
  Place done; // A use within it has been written out with it.
} Inliner;

static Selection select_inlinable(Program *program, const Step *step) {
  Selection all = select_declarations(program, step->name, &step->selector);
  Selection selection = {arena_list(program_arena(program)), all.is_on_line};
  EACH(Occurrence, declaration, all.declarations)
    if (place_is_tablegen(declaration->place) &&
        (declaration->kind == KIND_CLASS || declaration->kind == KIND_MULTICLASS ||
         declaration->kind == KIND_DEFVAR))
      g_ptr_array_add(selection.declarations, declaration);
  if (all.declarations->len && selection.declarations->len == 0)
    diag_refuse(program_diagnostics(program), step->name_place, NOT_INLINABLE, step->name,
                select_describe(program_arena(program), all.declarations->pdata[0]));
  return selection;
}

// On the command line, a name that the tree lacks is more likely mistyped.
static void report_absence(Program *program, const Step *step, Verdicts *verdicts) {
  if (!step->name_place.source) {
    select_group(program, step, step->name, (Selection){arena_list(program_arena(program))});
    return;
  }
  diag_note(program_diagnostics(program), NOWHERE, NOTHING_TO_INLINE, step->name);
  remove_report_dangling(program, step->name, verdicts);
  suggest_names(program, step->name, NULL);
}

static void refuse(const Inliner *inliner, Place place, const char *why) {
  diag_refuse(program_diagnostics(inliner->draft.program), place, CANNOT_WRITE_OUT,
              inliner->step->name, why);
}

static bool is_wrapper(const TdRecord *class) {
  const TdNode *parent = td_child(class->statement.node, TD_AS_PARENT);
  return parent && !td_next(parent) && !td_child(class->statement.node, TD_AS_BODY) &&
         !class->surrounding;
}

static void replace_value(Inliner *inliner, TdSite value, const Scope *scope) {
  Passage *passage = passage_new(&inliner->draft);
  inliner->done = site_place(value);
  expand_node(passage, value, scope);
  plan_clear(inliner->draft.plan, inliner->done);
  plan_add(inliner->draft.plan, inliner->done, passage_text(passage, margin_at(inliner->done)));
}

// The pieces of a paste bear on each other.
static void inline_variable(Inliner *inliner, TdSite use) {
  Arena *arena = inliner->draft.arena;
  const TdDecl *decl = td_slot(use.unit, use.node);
  Scope *plain = ARENA_KEEP(arena, Scope, .step = inliner->step);
  Scope scope = {arena_table(arena), inliner->step};
  g_hash_table_insert(
      scope.bound, (TdDecl *)decl,
      ARENA_KEEP(arena, Bound, site_at(decl->site, td_child(td_decl_statement(decl), TD_AS_VALUE)),
                 plain));
  for (const TdNode *parent; (parent = td_parent(use.node)); use.node = parent)
    if (parent->kind != TD_PASTE && (use.node->role != TD_AS_VALUE || parent->kind < TD_ACCESS))
      break;
  replace_value(inliner, use, &scope);
}

static void inline_record(Inliner *inliner, TdSite name) {
  TdSite call = site_parent(name);
  const TdRecord *record = td_slot(name.unit, name.node)->record;
  const Scope *outer = ARENA_KEEP(inliner->draft.arena, Scope, .step = inliner->step,
                                  .wrapper = is_wrapper(record) ? record : NULL);
  if (place_holds(site_place(inliner->declaration), site_place(name))) {
    refuse(inliner, site_place(name), "it uses itself here");
  } else if (call.node->kind == TD_INSTANCE && outer->wrapper) {
    replace_value(inliner, call, outer);
  } else if (call.node->kind == TD_INSTANCE) {
    refuse(inliner, site_place(name),
           "this value needs a class, as it has a body or several parents");
  } else if (call.node->kind != TD_PARENT) {
    refuse(inliner, site_place(name), "it is a type here");
  } else {
    const Scope *scope = scope_of_call(&inliner->draft, call, outer);
    bool is_class = record->decl->kind == TD_DECL_CLASS;
    bool is_whole = !is_class && td_parent(call.node)->kind == TD_DEFM;
    inliner->done = site_place(is_whole ? site_parent(call) : call);
    if (scope)
      (is_class ? inline_class : inline_multiclass)(&inliner->draft, scope);
  }
}

static bool check_declaration(const Inliner *inliner, const Symbol *symbol) {
  const TdNode *node = inliner->declaration.node;
  if (symbol->declarations->len > 1) {
    refuse(inliner, ((const Occurrence *)symbol->declarations->pdata[1])->place,
           "it is declared more than once");
    return false;
  }
  for (const TdNode *part = node; part < node + node->size; part++)
    if (part->role == TD_AS_NONE || part->kind == TD_ERROR) {
      refuse(inliner, site_place(site_at(inliner->declaration, part)),
             "it has a directive, an include or text that does not parse");
      return false;
    }
  return true;
}

static bool is_covered(const Inliner *inliner, TdSite use) {
  return inliner->done.source && place_holds(inliner->done, site_place(use)) &&
         (inliner->declaration.node->kind == TD_DEFVAR ||
          (td_parent(use.node)->kind == TD_INSTANCE &&
           is_wrapper(record_of(inliner->declaration))));
}

// Returns whether a use is left.
static bool inline_uses(Inliner *inliner, const Symbol *symbol) {
  Diagnostics *diagnostics = program_diagnostics(inliner->draft.program);
  bool is_left = false;
  EACH(const Occurrence, use, symbol->occurrences) {
    TdSite site = choice_site(&inliner->choice, use->place);
    const TdDecl *decl = td_slot(site.unit, site.node);
    if (use->role != ROLE_USE || diagnostics_failed(diagnostics) || is_covered(inliner, site))
      continue;
    if (!decl || decl->kind > TD_DECL_DEFVAR ||
        place_compare(td_site_place(decl->site), symbol_declaration(symbol)->place) != 0)
      refuse(inliner, use->place, "this means something else in another root");
    else if (!choice_takes(&inliner->choice, site))
      is_left = true;
    else if (inliner->done.source && place_holds(inliner->done, use->place))
      refuse(inliner, use->place, "this use lies within another");
    else if (decl->kind == TD_DECL_DEFVAR)
      inline_variable(inliner, site);
    else
      inline_record(inliner, site);
  }
  return is_left;
}

Program *step_inline(Program *program, const Step *step, Verdicts *verdicts) {
  Diagnostics *diagnostics = program_diagnostics(program);
  Inliner inliner = {draft_new(program), step, choice_of(program, step)};
  Selection selection = select_inlinable(program, step);
  if (!diagnostics_failed(diagnostics) && selection.declarations->len == 0)
    report_absence(program, step, verdicts);
  if (diagnostics_failed(diagnostics) || selection.declarations->len == 0 ||
      !select_group(program, step, step->name, selection))
    return program;
  const Symbol *symbol = ((const Occurrence *)selection.declarations->pdata[0])->symbol;
  inliner.declaration =
      site_parent(choice_site(&inliner.choice, symbol_declaration(symbol)->place));
  bool is_left = check_declaration(&inliner, symbol) && inline_uses(&inliner, symbol);
  if (diagnostics_failed(diagnostics))
    return program;
  if (is_left && !inliner.done.source) {
    diag_note(diagnostics, NOWHERE, NO_USE_CHOSEN, step->name);
    return program;
  }
  GPtrArray *gone = arena_list(inliner.draft.arena);
  if (!is_left)
    g_ptr_array_add(gone, place_keep(inliner.draft.arena, site_place(inliner.declaration)));
  erase(&inliner.draft, gone);
  Program *after = draft_finish(&inliner.draft, step, REASON(INLINED), verdicts);
  askers_check(program, step, symbol, !is_left, verdicts);
  return after;
}
