#include "infer/infer.h"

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

static GPtrArray *of_interest(Arena *arena, const GPtrArray *candidates, GHashTable *cxx_words) {
  GPtrArray *kept = arena_list(arena);
  EACH(Candidate, candidate, candidates)
    if (!cxx_words || place_is_tablegen(candidate->place) ||
        g_hash_table_contains(cxx_words, candidate->old))
      g_ptr_array_add(kept, candidate);
  return kept;
}

Inference infer(Workspace *workspace, Request *request, const GPtrArray *commits,
                GHashTable *cxx_words) {
  Arena *arena = request_arena(request);
  Diagnostics *diagnostics = request_diagnostics(request);
  const WorkTree *tree = workspace_tree(workspace);
  const Settings *settings = workspace_settings(workspace);
  PathTest matters = cxx_words ? roots_depend_on : NULL;
  Inference inference = {.pairs = history_pairs(arena, tree, commits->pdata[0],
                                                commits->pdata[commits->len - 1], matters,
                                                settings->excluded, diagnostics),
                         .choice.steps = arena_list(arena)};
  const Contrast *contrast = contrast_new(arena, inference.pairs);
  Lineage lineage = lineage_of(contrast, tree, settings, commits, diagnostics);
  lineage.candidates = of_interest(arena, lineage.candidates, cxx_words);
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
