#include "write/settle-rebase.h"

#include "repo/git.h"
#include "repo/history.h"
#include "write/files.h"
#include "write/replay.h"

static bool has_branch_changed(const RebaseProgress *progress) {
  return progress->is_elsewhere ||
         (!progress->has_landed && progress->tip != progress->journal->tip);
}

const char *settle_rebase_later_work(Arena *arena, const RebaseProgress *progress) {
  const WorkTree *tree = progress->journal->tree;
  if (has_branch_changed(progress) || progress->later->len)
    return "HEAD has moved since";
  Diagnostics *own = diagnostics_new(arena);
  const Restoration *plan = rewind_plan(arena, progress, progress->tip, own);
  if (diagnostics_failed(own))
    return ((const Diagnostic *)own->items->pdata[0])->message;
  const char *edited = restore_edited_path(plan);
  if (!edited)
    edited = files_saved_since(arena, tree, rebase_journal_file(tree), restore_paths(plan));
  return edited ? arena_printf(arena, "'%s' has been edited since", edited) : NULL;
}

// The user's commits go where they were made.
static GPtrArray *picks_with_later(Arena *arena, const RebaseProgress *progress) {
  GPtrArray *picks = arena_list(arena);
  g_ptr_array_extend(picks, (GPtrArray *)progress->journal->picks, NULL, NULL);
  gint at = (gint)progress->replayed;
  EACH(const char, commit, progress->later)
    g_ptr_array_insert(picks, at++, pick_new(arena, progress->journal->tree, commit, commit));
  return picks;
}

// `git rebase --continue` would skip a pick that it was killed in, so the rebase starts over.
static void start_over(Arena *arena, const RebaseProgress *progress, const Restoration *plan,
                       Diagnostics *diagnostics) {
  RebaseJournal journal = *progress->journal;
  journal.picks = picks_with_later(arena, progress);
  const char *kept = rewind_strands_commits(arena, progress)
                         ? rewind_keep_commits(arena, progress, diagnostics)
                         : NULL;
  if (rewind_to(arena, progress, journal.tip, plan, diagnostics))
    replay_run(arena, &journal, diagnostics);
  if (kept && diagnostics_failed(diagnostics))
    diag_note(diagnostics, NOWHERE, COMMITS_ALSO_KEPT, kept);
  else if (kept)
    git_step(arena, (GitCall){journal.tree->top, GIT_ARGUMENTS("branch", "-D", kept)}, diagnostics);
}

static void refuse_stranding(Arena *arena, const RebaseProgress *progress,
                             Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, WOULD_DROP_COMMIT,
              history_describe(arena, progress->journal->tree, progress->head, diagnostics));
  if (!progress->has_landed)
    diag_note(diagnostics, NOWHERE, HOW_TO_KEEP_COMMIT);
}

bool settle_rebase_finish(Arena *arena, const RebaseProgress *progress, Diagnostics *diagnostics) {
  if (progress->has_landed && rewind_strands_commits(arena, progress))
    refuse_stranding(arena, progress, diagnostics);
  else if (!progress->has_landed && has_branch_changed(progress))
    diag_refuse(diagnostics, NOWHERE, BRANCH_MOVED);
  else if (!progress->has_landed && !progress->journal->picks)
    diag_refuse(diagnostics, NOWHERE, PICKS_LOST);
  const Restoration *plan = rewind_plan(arena, progress, progress->tip, diagnostics);
  if (progress->has_landed)
    return rewind_to(arena, progress, progress->tip, plan, diagnostics);
  if (diagnostics_failed(diagnostics))
    return false;
  if (restore_edited_path(plan)) {
    diag_refuse(diagnostics, NOWHERE, UNCOMMITTED_EDITS, restore_edited_path(plan));
    diag_note(diagnostics, NOWHERE, PUT_WORK_AWAY);
    return false;
  }
  start_over(arena, progress, plan, diagnostics);
  return !diagnostics_failed(diagnostics);
}

bool settle_rebase_undo(Arena *arena, const RebaseProgress *progress, Diagnostics *diagnostics) {
  if (progress->has_landed && (progress->is_elsewhere || progress->head != progress->tip))
    diag_refuse(diagnostics, NOWHERE, MOVED_AFTER_REBASE);
  else if ((progress->has_landed && progress->later->len) ||
           rewind_strands_commits(arena, progress))
    refuse_stranding(arena, progress, diagnostics);
  const char *commit = progress->has_landed ? progress->journal->tip : progress->tip;
  const Restoration *plan = rewind_plan(arena, progress, commit, diagnostics);
  if (plan && restore_tangled_paths(plan)->len) {
    EACH(const char, path, restore_tangled_paths(plan))
      diag_refuse(diagnostics, NOWHERE, EDIT_NEEDS_UPSTREAM, path);
    diag_note(diagnostics, NOWHERE, PUT_WORK_AWAY);
  }
  return rewind_to(arena, progress, commit, plan, diagnostics);
}
