// Candidates are tried in tiers, sources of links first, so that what follows from one tier is
// never proposed by the next. A tier is tried as a whole, and split only if something speaks
// against it.

#include "infer/choose.h"

#include "cxx/includes.h"

#include <string.h>

typedef enum { TIER_TABLEGEN, TIER_DATA, TIER_CXX, TIER_STRINGS, TIER_COUNT } Tier;

typedef struct {
  Arena *arena;
  TrialSetup setup;
  Trial (*try)(const TrialSetup *setup, const GPtrArray *steps);
  GPtrArray *accepted; // Proposal *.
  Trial standing;      // Of those.
  GPtrArray *rejections;
} Chooser;

static GPtrArray *steps_of(Arena *arena, const GPtrArray *proposals, const GPtrArray *more) {
  GPtrArray *steps = arena_list(arena);
  EACH(const Proposal, proposal, proposals)
    g_ptr_array_add(steps, proposal->step);
  EACH(const Proposal, proposal, more)
    g_ptr_array_add(steps, proposal->step);
  return steps;
}

// Adds to `part` the steps that are in a chain or a swap with one of its own.
static void close_chains(GPtrArray *part, const GPtrArray *all) {
  EACH(const Proposal, own, part)
    EACH(const Proposal, other, all)
      if (own->step->name == other->step->text || own->step->text == other->step->name)
        list_add_once(part, other);
}

static bool is_suspect(const Trial *trial, const Proposal *proposal) {
  const Diagnostic *refusal = trial->refusal;
  if (refusal)
    return strstr(refusal->message, proposal->step->name) ||
           (refusal->place.source && proposal->place.source &&
            place_compare(refusal->place, proposal->place) == 0);
  EACH(const char, name, trial->disputed)
    if (strcasestr(name, proposal->step->name))
      return true;
  return false;
}

// Some of the proposals, or all if they cannot be told apart.
static GPtrArray *split_off(Arena *arena, const Trial *trial, const GPtrArray *proposals) {
  GPtrArray *part = arena_list(arena);
  EACH(Proposal, proposal, proposals)
    if (is_suspect(trial, proposal))
      g_ptr_array_add(part, proposal);
  close_chains(part, proposals);
  for (guint count = proposals->len / 2; count && part->len % proposals->len == 0; count /= 2) {
    g_ptr_array_set_size(part, 0);
    for (guint i = 0; i < count; i++)
      g_ptr_array_add(part, proposals->pdata[i]);
    close_chains(part, proposals);
  }
  return part->len ? part : (GPtrArray *)proposals;
}

// NULL if the steps may stay: a commit can miss a use, but hardly most of them.
static const char *objection_to(const Trial *trial, const Step *step) {
  Tally tally = trial->total;
  if (trial->refusal)
    return trial->refusal->message;
  if (tally.bound || (tally.kept && (tally.kept >= tally.confirmed || step->kind != STEP_RENAME)))
    return "uses keep the old name";
  return tally_is_diverted(tally) ? "uses get other names" : NULL;
}

static void admit(Chooser *chooser, const GPtrArray *proposals) {
  Arena *arena = chooser->arena;
  if (proposals->len == 0)
    return;
  Trial trial = chooser->try(&chooser->setup, steps_of(arena, chooser->accepted, proposals));
  bool is_clean = !trial.refusal && trial.disputed->len == 0;
  const GPtrArray *part = is_clean ? proposals : split_off(arena, &trial, proposals);
  if (part->len < proposals->len) {
    GPtrArray *rest = arena_list(arena);
    EACH(Proposal, proposal, proposals)
      if (!g_ptr_array_find((GPtrArray *)part, proposal, NULL))
        g_ptr_array_add(rest, proposal);
    admit(chooser, rest);
    admit(chooser, part);
    return;
  }
  const char *reason = objection_to(&trial, ((const Proposal *)proposals->pdata[0])->step);
  EACH(Proposal, proposal, proposals)
    if (reason)
      g_ptr_array_add(chooser->rejections, ARENA_KEEP(arena, Rejection, proposal, reason));
    else
      g_ptr_array_add(chooser->accepted, proposal);
  if (!reason) {
    chooser->standing = trial;
    chooser->setup.granted = trial.plan;
  }
}

static Tier tier_of(const Candidate *candidate) {
  if (place_is_tablegen(candidate->place))
    return candidate->kind ? TIER_TABLEGEN : TIER_DATA;
  return candidate->kind ? TIER_CXX : TIER_STRINGS;
}

// A symbol is best named by its header, and an operand by the field that encodes it.
static int rank_of(const Candidate *candidate) {
  return cxx_is_source(candidate->place.source->path) || candidate->kind == KIND_OPERAND;
}

static int compare_candidates(const void *a, const void *b) {
  const Candidate *first = *(Candidate *const *)a;
  const Candidate *second = *(Candidate *const *)b;
  int order = rank_of(first) - rank_of(second);
  return order ? order : place_compare(first->place, second->place);
}

static void admit_tiers(Chooser *chooser, GPtrArray *candidates) {
  Program *program = chooser->setup.program;
  g_ptr_array_sort(candidates, compare_candidates);
  EACH(const Candidate, candidate, candidates) {
    program_expect(program, candidate->old);
    program_expect(program, candidate->new);
    g_hash_table_add(chooser->setup.reused, (char *)candidate->new);
  }
  for (Tier tier = 0; tier < TIER_COUNT; tier++) {
    GPtrArray *open = arena_list(chooser->arena);
    EACH(Candidate, candidate, candidates)
      if (tier_of(candidate) == tier && !plan_touches(chooser->setup.granted, candidate->place))
        g_ptr_array_add(open, candidate);
    program = program_reporting_to(program, diagnostics_new(chooser->arena));
    admit(chooser, tier == TIER_TABLEGEN || tier == TIER_CXX
                       ? proposals_for_declarations(program, open)
                       : proposals_for_strings(&chooser->setup, open));
  }
}

static bool is_reached_by_link(const Trial *trial, const Proposal *proposal) {
  EACH(const Finding, finding, trial->findings)
    if (finding->link && finding->text && place_compare(finding->place, proposal->place) == 0)
      return true;
  return false;
}

static void drop_followers(Chooser *chooser) {
  GPtrArray *accepted = chooser->accepted;
  for (guint i = accepted->len; i-- > 0 && accepted->len > 1;) {
    Proposal *proposal = accepted->pdata[i];
    if (!is_reached_by_link(&chooser->standing, proposal))
      continue;
    g_ptr_array_remove_index(accepted, i);
    Trial trial = trial_of_renames(&chooser->setup, steps_of(chooser->arena, accepted, NULL));
    if (trial.plan && findings_count(trial.findings, FINDING_EDIT) >=
                          findings_count(chooser->standing.findings, FINDING_EDIT))
      chooser->standing = trial;
    else
      g_ptr_array_insert(accepted, (int)i, proposal);
  }
}

ChosenSteps choose_steps(Program *program, const Contrast *contrast, const Lineage *lineage) {
  Arena *arena = program_arena(program);
  Chooser chooser = {arena,
                     {program, contrast, plan_new(arena), arena_table(arena)},
                     trial_of_renames,
                     arena_list(arena),
                     .rejections = arena_list(arena)};
  admit_tiers(&chooser, proposals_worth_trying(program, lineage->candidates));
  drop_followers(&chooser);
  GPtrArray *all = chooser.accepted;
  EACH(Step, move, lineage->moves)
    g_ptr_array_add(all, ARENA_KEEP(arena, Proposal, .step = move));
  chooser.try = trial_of_rule;
  chooser.accepted = arena_list(arena);
  admit(&chooser, all);
  return (ChosenSteps){steps_of(arena, chooser.accepted, NULL), chooser.rejections,
                       chooser.standing.migration};
}
