#include "infer/infer.h"

#include "infer/records.h"
#include "repo/history.h"
#include "verify/roots.h"

static Program *open_before(Arena *arena, const InferRequest *request, const GPtrArray *pairs,
                            Diagnostics *diagnostics) {
  Snapshot *disk = settings_snapshot(arena, request->tree, request->settings, diagnostics);
  Snapshot *before = revision_snapshot(arena, disk, request->commits->pdata[0],
                                       request->cxx_words ? roots_depend_on : NULL, diagnostics);
  // Candidates are places in the stored bytes, whose line ends the disk need not have.
  GPtrArray *stored = arena_list(arena);
  EACH(const FilePair, pair, pairs)
    if (pair->before)
      g_ptr_array_add(stored, (Source *)pair->before);
  return before
             ? program_open(arena, snapshot_overlay(before, stored), request->settings, diagnostics)
             : NULL;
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

Inference infer(Arena *arena, const InferRequest *request, Diagnostics *diagnostics) {
  const GPtrArray *commits = request->commits;
  Inference inference = {.pairs = history_pairs(arena, request->tree, commits->pdata[0],
                                                commits->pdata[commits->len - 1],
                                                request->cxx_words ? roots_depend_on : NULL,
                                                request->settings->excluded, diagnostics),
                         .choice.steps = arena_list(arena)};
  const Contrast *contrast = contrast_new(arena, inference.pairs);
  Lineage lineage = lineage_of(contrast, request->tree, request->settings, commits, diagnostics);
  lineage.candidates = of_interest(arena, lineage.candidates, request->cxx_words);
  bool has_leads = lineage.candidates->len || lineage.moves->len || records_matter(&lineage);
  Program *before = has_leads && !diagnostics_failed(diagnostics)
                        ? open_before(arena, request, inference.pairs, diagnostics)
                        : NULL;
  if (before) {
    records_review(before, derive_after(before, inference.pairs), contrast, &lineage);
    inference.choice = choose_steps(before, contrast, &lineage);
  }
  if (!diagnostics_failed(diagnostics))
    inference.rule = rule_of_steps(arena, inference.choice.steps);
  return inference;
}
