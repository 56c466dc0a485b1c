#include "infer/proposals.h"

#include "links/fragments.h"
#include "refactor/rename/steps.h"
#include "refactor/select/select.h"
#include "refactor/sweep/reach.h"
#include "td-sema/flow.h"

#include <string.h>

typedef struct {
  const Candidate *candidate;
  SymbolGroup *group;
} Subject;

static void propose(Arena *arena, GPtrArray *proposals, Step step, Place place) {
  EACH(const Proposal, known, proposals) {
    const Selector *a = &known->step->selector;
    const Selector *b = &step.selector;
    if (known->step->name == step.name && a->file == b->file && a->line == b->line &&
        a->column == b->column && !g_strcmp0(a->scope, b->scope) && a->kind == b->kind &&
        known->step->field == step.field)
      return;
  }
  g_ptr_array_add(proposals, ARENA_KEEP(arena, Proposal, step_keep(arena, step), place));
}

static const Subject *subject_at(Program *program, const GPtrArray *subjects, const char *name,
                                 Place place) {
  EACH(const Subject, subject, subjects)
    if (subject->candidate->old == name && group_anchor_for(program, subject->group, place))
      return subject;
  return NULL;
}

// NULL if nothing is declared there after all, as in a file that no root includes.
static SymbolGroup *group_at(Program *program, const Candidate *candidate) {
  Step step = {STEP_RENAME, candidate->old, candidate->new,
               .selector = selector_at(candidate->place)};
  Selection selection = select_renamable(program, step.name, &step.selector);
  if (!selection.is_on_line ||
      !select_matches_line(&step.selector,
                           ((const Occurrence *)selection.declarations->pdata[0])->place))
    return NULL;
  return select_groups(program, &step, step.name, selection)->pdata[0];
}

// Takes one of each name, and returns the rest: completing a symbol shows most of them to be it.
static GPtrArray *take_round(Program *program, const GPtrArray *candidates, GPtrArray *subjects,
                             GPtrArray *proposals) {
  Arena *arena = program_arena(program);
  GHashTable *names = arena_table(arena);
  GPtrArray *firsts = arena_list(arena);
  GPtrArray *rest = arena_list(arena);
  EACH(Candidate, candidate, candidates)
    if (!subject_at(program, subjects, candidate->old, candidate->place))
      g_ptr_array_add(g_hash_table_add(names, (char *)candidate->old) ? firsts : rest, candidate);
  EACH(const Candidate, candidate, firsts)
    select_prepare(program, candidate->old, &(Selector){candidate->place.source->path});
  GPtrArray *groups = arena_list(arena);
  EACH(const Candidate, candidate, firsts) {
    Subject *subject = ARENA_KEEP(arena, Subject, candidate, group_at(program, candidate));
    if (subject->group) {
      g_ptr_array_add(subjects, subject);
      g_ptr_array_add(groups, subject->group);
    } else if (candidate->kind == KIND_MACRO_ARGUMENT) {
      propose(arena, proposals,
              (Step){STEP_RENAME, candidate->old, candidate->new,
                     .selector.file = candidate->place.source->path},
              candidate->place);
    }
  }
  groups_complete(program, groups);
  return rest;
}

// Whether all that the selector finds is to get this new name.
static bool finds_only(Program *program, const GPtrArray *subjects, const Candidate *candidate,
                       const Selector *selector) {
  EACH(const Occurrence, declaration,
       select_renamable(program, candidate->old, selector).declarations) {
    const Subject *subject = subject_at(program, subjects, candidate->old, declaration->place);
    if (!subject || subject->candidate->new != candidate->new)
      return false;
  }
  return true;
}

GPtrArray *proposals_for_declarations(Program *program, const GPtrArray *candidates) {
  GPtrArray *subjects = arena_list(program_arena(program));
  GPtrArray *proposals = arena_list(program_arena(program));
  while (candidates->len)
    candidates = take_round(program, candidates, subjects, proposals);
  EACH(const Subject, subject, subjects) {
    const Candidate *candidate = subject->candidate;
    Step step = {STEP_RENAME, candidate->old, candidate->new,
                 .selector = select_pin(program, subject->group)};
    Selector lineless = {step.selector.file, .scope = step.selector.scope,
                         .kind = step.selector.kind};
    step.takes_all = step.selector.line && finds_only(program, subjects, candidate, &lineless);
    step.selector = step.takes_all ? lineless : step.selector;
    propose(program_arena(program), proposals, step, candidate->place);
  }
  return proposals;
}

static bool is_in_several_files(const GPtrArray *candidates, const Candidate *word) {
  EACH(const Candidate, other, candidates)
    if (other->old == word->old && other->place.source != word->place.source &&
        place_is_tablegen(other->place))
      return true;
  return false;
}

static bool is_spelled_in_ir(Program *program, const Candidate *word, const char *field) {
  EACH(const LinkRow, row, program_link_table(program)->rows)
    EACH(const LinkTemplate, spelling, row->kind == LINK_TEXT ? row->spellings : NULL)
      if (template_reads(spelling, field))
        return reach_is_exact(reach_of(program, word->place.source->path));
  return false;
}

// A string that is C++ follows a renamed symbol, or else has come to name another one. And a field
// that had the new word before has only had a value changed.
static bool is_other_work(Program *program, const Candidate *word, const char *field) {
  EACH(const Fragment, fragment,
       field && !is_spelled_in_ir(program, word, field) ? fragments_of(program, word->old) : NULL)
    if (fragment->row && place_compare(fragment->place, word->place) == 0)
      return true;
  Step step = {STEP_RENAME_STRING, word->old, word->new, .selector.file = word->place.source->path,
               .field = field};
  return field && !word->goes_with_name && step_string_results(program, &step)->len;
}

GPtrArray *proposals_worth_trying(Program *program, const GPtrArray *candidates) {
  Arena *arena = program_arena(program);
  TdFlow *flow = td_flow_new(arena, program_td(program));
  GPtrArray *kept = arena_list(arena);
  EACH(Candidate, candidate, candidates) {
    bool is_name = !candidate->is_lone;
    EACH(const char, field, is_name ? NULL : td_flow_fields(flow, candidate->place))
      is_name |= is_spelled_in_ir(program, candidate, field);
    if (is_name)
      g_ptr_array_add(kept, candidate);
  }
  return kept;
}

GPtrArray *proposals_for_strings(const TrialSetup *setup, const GPtrArray *candidates) {
  Arena *arena = program_arena(setup->program);
  TdFlow *flow = td_flow_new(arena, program_td(setup->program));
  GPtrArray *proposals = arena_list(arena);
  Plan *covered = plan_new(arena);
  GPtrArray *words = arena_list(arena);
  EACH(const Candidate, word, candidates)
    if (place_is_tablegen(word->place))
      list_add_once(words, word->old);
  fragments_gather(setup->program, words, NULL);
  EACH(const Candidate, word, candidates) {
    Place place = word->place;
    const GPtrArray *fields = place_is_tablegen(place) ? td_flow_fields(flow, place) : NULL;
    const char *field = fields && fields->len ? fields->pdata[0] : NULL;
    if (plan_touches(covered, place) || is_other_work(setup->program, word, field))
      continue;
    // The widest comes first.
    Selector selectors[] = {{0}, {place.source->path}, {place.source->path, place_line(place)}};
    for (size_t i = !field || !is_in_several_files(candidates, word);
         i < G_N_ELEMENTS(selectors) && !plan_touches(covered, place); i++) {
      Step step = {STEP_RENAME_STRING, word->old, word->new, .selector = selectors[i],
                   .field = selectors[i].line ? NULL : field};
      Trial trial = trial_of_string(setup, &step);
      if (!trial.plan || trial.total.kept || trial.total.diverted ||
          !plan_touches(trial.plan, place))
        continue;
      // Where namesakes keep the word, one place that changes has merely got another value.
      if (selectors[i].line && field && !word->goes_with_name)
        break;
      propose(arena, proposals, step, place);
      EACH(const Finding, finding, trial.findings)
        if (finding->text)
          plan_add(covered, finding->place, finding->text);
    }
  }
  return proposals;
}
