// Passes template arguments by name.
//   def ADD : Alu<1, /*commutes=*/1>;                def ADD : Alu<opcode = 1, commutes = 1>;

#include "base/patterns.h"
#include "refactor/rewrite/steps.h"
#include "refactor/structure/parts.h"
#include "refactor/structure/scope.h"
#include "refactor/structure/steps.h"
#include "td-sema/dialect.h"

#include <string.h>

// A comment that only gave the name gives way to it.
static void name_argument(const Draft *draft, TdSite argument, const char *name) {
  Place place = site_place(argument);
  Tokens tokens = draft_tokens(draft, place.source);
  Place before = tokens.items[tokens_index_at(tokens, place.offset) - 1].place;
  const char *hint = pattern_find(draft->arena, "\\A/\\*\\s*(\\w+)\\s*=?\\s*\\*/\\z",
                                  place_copy(draft->arena, before), 1);
  plan_add(draft->plan,
           place_between(place.source,
                         hint && !g_ascii_strcasecmp(hint, name) ? before.offset : place.offset,
                         place.offset),
           arena_printf(draft->arena, "%s = ", name));
}

// The position of the first argument to name; -1, with a refusal, if there is no such one.
static int first_position(Program *program, const Step *step, TdSite declaration) {
  if (!step->text)
    return 0;
  TD_EACH(parameter, declaration.node, TD_AS_PARAMETER)
    if (td_name(declaration.unit->file, parameter) == step->text)
      return (int)td_position(parameter);
  diag_refuse(program_diagnostics(program), step->text_place, NO_SUCH_ARGUMENT, step->name,
              step->text);
  return -1;
}

static void name_arguments(const Draft *draft, const Step *step, TdSite call) {
  int first = first_position(draft->program, step, record_called(call)->statement);
  TD_EACH(item, call.node, TD_AS_ITEM) {
    const TdDecl *parameter = td_argument_for(site_at(call, item));
    if (parameter && item->kind != TD_NAMED_ARGUMENT && first >= 0 &&
        (int)td_position(item) >= first)
      name_argument(draft, site_at(call, item), parameter->name);
  }
}

Program *step_name_arguments(Program *program, const Step *step, Verdicts *verdicts) {
  Diagnostics *diagnostics = program_diagnostics(program);
  if (program_dialect(program) < TD_DIALECT_NAMED_ARGUMENTS) {
    diag_refuse(diagnostics, step->name_place, NO_NAMED_ARGUMENTS, program_dialect(program));
    return program;
  }
  Choice choice = choice_of(program, step);
  const Symbol *symbol = diagnostics_failed(diagnostics) ? NULL : arguments_owner(program, step);
  Draft draft = draft_new(program);
  EACH(const Occurrence, use, symbol ? symbol->occurrences : NULL) {
    TdSite name = choice_site(&choice, use->place);
    TdSite call = site_parent(name);
    if (!diagnostics_failed(diagnostics) &&
        (call.node->kind == TD_PARENT || call.node->kind == TD_INSTANCE) && record_called(call) &&
        choice_takes(&choice, name))
      name_arguments(&draft, step, call);
  }
  if (diagnostics_failed(diagnostics))
    return program;
  if (plan_sources(draft.plan)->len == 0)
    diag_note(diagnostics, NOWHERE, ARGUMENTS_ALREADY_APPLIED, step->name);
  return draft_finish(&draft, step, REASON(TEMPLATE_ARGUMENTS), verdicts);
}
