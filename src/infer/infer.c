#include "infer/infer.h"

#include "base/paths.h"
#include "infer/records.h"
#include "repo/history.h"
#include "verify/roots.h"

static Program *open_before(Workspace *workspace, Request *request, const char *commit,
                            PathTest matters, const GPtrArray *pairs) {
  Arena *arena = request_arena(request);
  Snapshot *before = revision_snapshot(arena, workspace_snapshot(workspace, request), commit,
                                       matters, request_diagnostics(request));
  // Candidates are places in the stored bytes, whose line ends the disk need not have.
  GPtrArray *stored = arena_list(arena);
  EACH(const FilePair, pair, pairs)
    if (pair->before)
      g_ptr_array_add(stored, (Source *)pair->before);
  return before ? program_open(workspace, request, snapshot_overlay(before, stored)) : NULL;
}

static Program *derive_after(Program *before, const GPtrArray *pairs) {
  GPtrArray *sources = arena_list(program_arena(before));
  GPtrArray *removed = arena_list(program_arena(before));
  EACH(const FilePair, pair, pairs) {
    if (pair->after)
      g_ptr_array_add(sources, (Source *)pair->after);
    if (!pair->after || pair->after->path != pair->path)
      g_ptr_array_add(removed, (char *)pair->path);
  }
  return program_derive(before, snapshot_revise(program_snapshot(before), sources, removed));
}

static bool is_within(const Interest *interest, const char *path) {
  return !interest->folders || path_is_among(path, interest->folders);
}

static Lineage of_interest(Arena *arena, Lineage all, const Interest *interest) {
  Lineage kept = {arena_list(arena), arena_list(arena), arena_list(arena)};
  EACH(Candidate, candidate, all.candidates)
    if (is_within(interest, candidate->place.source->path) &&
        (place_is_tablegen(candidate->place) ||
         g_hash_table_contains(interest->cxx_words, candidate->old)))
      g_ptr_array_add(kept.candidates, candidate);
  EACH(Step, move, all.moves)
    if (is_within(interest, move->name) && is_within(interest, move->text))
      g_ptr_array_add(kept.moves, move);
  EACH(Declaration, declaration, all.unpaired)
    if (is_within(interest, declaration_place(declaration).source->path))
      g_ptr_array_add(kept.unpaired, declaration);
  return kept;
}

Inference infer(Workspace *workspace, Request *request, const GPtrArray *commits,
                const Interest *interest) {
  Arena *arena = request_arena(request);
  Diagnostics *diagnostics = request_diagnostics(request);
  const WorkTree *tree = workspace_tree(workspace);
  const Settings *settings = workspace_settings(workspace);
  PathTest matters = interest ? roots_depend_on : NULL;
  Inference inference = {.pairs = history_pairs(arena, tree, commits->pdata[0],
                                                commits->pdata[commits->len - 1], matters,
                                                settings->excluded, diagnostics),
                         .choice.steps = arena_list(arena)};
  const Contrast *contrast = contrast_new(arena, inference.pairs);
  Lineage lineage = lineage_of(contrast, tree, settings, commits, diagnostics);
  if (interest)
    lineage = of_interest(arena, lineage, interest);
  bool has_leads = lineage.candidates->len || lineage.moves->len || records_matter(&lineage);
  Program *before =
      has_leads && !diagnostics_failed(diagnostics)
          ? open_before(workspace, request, commits->pdata[0], matters, inference.pairs)
          : NULL;
  if (before) {
    records_review(before, derive_after(before, inference.pairs), contrast, &lineage);
    inference.choice = choose_steps(before, contrast, &lineage);
  }
  if (!diagnostics_failed(diagnostics))
    inference.rule = rule_of_steps(arena, inference.choice.steps);
  return inference;
}
