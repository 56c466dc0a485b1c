// From steps to the groups that they rename, and from those to a plan.

#include "edit/layout.h"
#include "refactor/follow/decided.h"
#include "refactor/follow/follow.h"
#include "refactor/follow/pasted.h"
#include "refactor/rename/dangling.h"
#include "refactor/rename/stages.h"
#include "refactor/rename/steps.h"

typedef struct {
  Program *program;
  GPtrArray *steps; // As they suit this tree.
  GPtrArray *renamings;
  Plan *undoing; // Takes back the steps that are applied.
  Verdicts *verdicts;
  GPtrArray *applied; // Step *.
  ComputedSteps computed;
} Resolver;

static void adjust_step(const Resolver *resolver, const Step *step, const Step *adjusted) {
  guint index = 0;
  if (g_ptr_array_find(resolver->steps, step, &index))
    resolver->steps->pdata[index] = (Step *)adjusted;
}

static void add_renaming(const Resolver *resolver, const Step *step, SymbolGroup *group) {
  Program *program = resolver->program;
  if (validate_new_name(program, step, group) && validate_obstacles(program, group, NULL))
    g_ptr_array_add(resolver->renamings,
                    ARENA_KEEP(program_arena(program), Renaming, step, group, step->text));
}

static void resolve_applied(const Resolver *resolver, const StepState *state) {
  Program *program = resolver->program;
  const Step *step = state->step;
  EACH(const Occurrence, declaration, state->new.declarations)
    if (place_is_tablegen(declaration->place) &&
        (declaration->kind == KIND_DEF || declaration->kind == KIND_DEFM ||
         declaration->kind == KIND_OPERAND))
      plan_add_for(resolver->undoing, declaration->place, step->name, step->number);
  // The new name may have had namesakes all along, and a dangling use may mean any of them.
  GHashTable *symbols = arena_table(program_arena(program));
  bool may_dangle = program_has_in_code(program, step->name);
  EACH(const Occurrence, declaration, state->new.declarations)
    if (declaration->symbol && g_hash_table_add(symbols, declaration->symbol) && may_dangle) {
      const SymbolGroup *successor = group_new(program, step->text, (Anchor){declaration->place});
      g_ptr_array_add(resolver->renamings, dangling_find(program, step, successor));
    }
  const Occurrence *first = state->new.declarations->len ? state->new.declarations->pdata[0] : NULL;
  if (may_dangle || !first || applied_is_plausible(program, step, resolver->steps, first->place))
    g_ptr_array_add(resolver->applied, (Step *)step);
}

// A record's computed name, or a macro's argument. Returns whether the step is dealt with.
static bool resolve_undeclared(const Resolver *resolver, StepState *state) {
  const Step *step = state->step;
  Renaming *piece = NULL;
  ComputedState computed = computed_select(resolver->program, step, &resolver->computed, &piece);
  state->is_applied |= computed == COMPUTED_APPLIED;
  if (piece)
    g_ptr_array_add(resolver->renamings, piece);
  if (computed == COMPUTED_FOUND || state->is_applied)
    return computed == COMPUTED_FOUND;
  SymbolGroup *argument = pasted_arguments(resolver->program, step->name, &step->selector);
  if (argument)
    add_renaming(resolver, step, argument);
  state->is_applied = !argument && pasted_arguments(resolver->program, step->text, &step->selector);
  return argument;
}

static void resolve_declared(const Resolver *resolver, const StepState *state) {
  Program *program = resolver->program;
  SymbolGroup *group = select_group(program, state->step, state->step->name, state->old);
  if (!group)
    return;
  if (!group_follow_operands(program, group))
    verdicts_caveat(resolver->verdicts, group_place(group), REASON(FIELD_LEAVES_OPERANDS),
                    state->step->number);
  add_renaming(resolver, state->step, group);
}

// One command gives one symbol its new name. If several have that, and the old one is there as
// another kind, the kind is more likely wrong than the rename applied.
static bool mistakes_kind(Program *program, const StepState *state) {
  const Step *step = state->step;
  return !step->name_place.source && step->selector.kind && !step->selector.file &&
         !step->selector.scope &&
         select_declarations(program, step->name, &(Selector){0}).declarations->len &&
         select_groups(program, step, step->text, state->new)->len > 1;
}

static void resolve_step(const Resolver *resolver, StepState state, bool may_be_generated) {
  Program *program = resolver->program;
  bool is_undeclared = state.old.declarations->len == 0;
  if (is_undeclared && resolve_undeclared(resolver, &state))
    return;
  const Step *source = is_undeclared && may_be_generated && !state.is_applied
                           ? source_step(program, state.step)
                           : NULL;
  if (source) {
    adjust_step(resolver, state.step, source);
    if (source->kind == STEP_RENAME && !diagnostics_failed(program_diagnostics(program)))
      resolve_step(resolver, applied_state(program, source), false);
  } else if (state.is_applied && !mistakes_kind(program, &state)) {
    resolve_applied(resolver, &state);
  } else {
    resolve_declared(resolver, &state);
  }
}

// A complete group may have grown into another language, or out of the tree.
static void settle_step(const Resolver *resolver, const Step *step, const SymbolGroup *group) {
  Program *program = resolver->program;
  if (!validate_anchor(program, group) || !validate_new_name(program, step, group) ||
      !validate_obstacles(program, group, NULL) || step->name_place.source)
    return;
  Step *pinned = step_keep(program_arena(program), *step);
  pinned->selector = select_pin(program, group);
  adjust_step(resolver, step, pinned);
}

static Program *plan_renamings(const Resolver *resolver, const GPtrArray *reused,
                               Verdicts *verdicts) {
  Program *program = resolver->program;
  Diagnostics *diagnostics = program_diagnostics(program);
  GPtrArray *renamings = resolver->renamings;
  renamings_complete(program, renamings);
  unsigned outer = verdicts->step;
  EACH(const Renaming, renaming, renamings) {
    verdicts_turn_to(verdicts, renaming->step->number);
    if (renaming->group->in_symbols && renaming->group->name == renaming->step->name)
      settle_step(resolver, renaming->step, renaming->group);
  }
  verdicts_turn_to(verdicts, outer);
  validate_agreement(program, renamings);
  if (diagnostics_failed(diagnostics))
    return program;

  follow_renamings(deriver_new(program, (LinkView){verdicts->plan}, verdicts), renamings,
                   resolver->steps->pdata[0], resolver->undoing);
  if (reused->len && !verdicts->allows_collisions)
    reused_judge(program, reused, verdicts);
  usings_split(program, renamings, verdicts);
  renamings_report_gaps(renamings, verdicts);
  decided_settle(verdicts, true);
  EACH(const Renaming, renaming, renamings)
    if (!diagnostics_failed(diagnostics))
      validate_obstacles(program, renaming->group, verdicts);
  layout_realign(verdicts->plan);
  Program *after = program_after(program, verdicts->plan);
  if (!diagnostics_failed(diagnostics) && !verdicts->allows_collisions)
    collide_check(program, after, verdicts->plan, renamings);
  if (!diagnostics_failed(diagnostics) && !verdicts->allows_collisions)
    unspelled_check(program, after, renamings, verdicts);
  return after;
}

static void announce_applied(const Resolver *resolver) {
  EACH(const Step, step, resolver->applied) {
    unsigned left = 0;
    EACH(const Finding, finding, resolver->verdicts->findings)
      left += finding->step == step->number && finding->setting != IN_COMMENT &&
              (finding->kind == FINDING_EDIT || finding->kind == FINDING_UNRESOLVED);
    Diagnostics *diagnostics = program_diagnostics(resolver->program);
    if (left)
      diag_note(diagnostics, NOWHERE, DECLARED_ANEW, step->name, step->text);
    else
      diag_note(diagnostics, NOWHERE, ALREADY_APPLIED, step->name, step->text);
  }
}

Renamed steps_rename(Program *program, const GPtrArray *steps, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Resolver resolver = {program,
                       arena_list(arena),
                       arena_list(arena),
                       plan_new(arena),
                       verdicts,
                       arena_list(arena),
                       {arena_table(arena), arena_table(arena)}};
  resolver.computed.undoing = resolver.undoing;
  EACH(const Step, step, steps)
    if (step->kind == STEP_RENAME)
      g_hash_table_insert(resolver.computed.wanted, (char *)step->name, (char *)step->text);
  g_ptr_array_extend(resolver.steps, (GPtrArray *)steps, NULL, NULL);
  GPtrArray *reused = arena_list(arena);
  unsigned outer = verdicts->step;
  EACH(const StepState, state, applied_states(program, steps, reused)) {
    verdicts_turn_to(verdicts, state->step->number);
    resolve_step(&resolver, *state, true);
  }
  verdicts_turn_to(verdicts, outer);
  validate_merged(program, resolver.renamings);
  bool has_renames = false;
  EACH(const Step, step, resolver.steps) {
    has_renames |= step_is_rename(step);
    verdicts_turn_to(verdicts, step->number);
    if (step->kind == STEP_RENAME_STRING)
      step_rename_string(program, step, resolver.undoing, verdicts);
  }
  verdicts_turn_to(verdicts, outer);
  if (has_renames && !diagnostics_failed(program_diagnostics(program)))
    program = plan_renamings(&resolver, reused, verdicts);
  announce_applied(&resolver);
  return (Renamed){.after = program, .steps = resolver.steps};
}
