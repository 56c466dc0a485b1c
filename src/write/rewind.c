#include "write/rewind.h"

#include "repo/git.h"

#include <string.h>

enum { SHORT_NAME = 10 };

static const char *show(Arena *arena, const WorkTree *tree, const char *commit) {
  return git_answer(
      arena, (GitCall){tree->top, GIT_ARGUMENTS("rev-list", "--max-count=1", "--no-commit-header",
                                                "--format=%an %ae %at%n%B", commit)});
}

// A commit is git's if it is what picking gives. Any other is the user's, and so are those after
// it.
static void sort_commits(Arena *arena, RebaseProgress *progress, Diagnostics *diagnostics) {
  const RebaseJournal *journal = progress->journal;
  const WorkTree *tree = journal->tree;
  GitCall list = {tree->top, GIT_ARGUMENTS("rev-list", "--reverse", "--topo-order", progress->head,
                                           "--not", journal->upstream)};
  ListCursor commits = {git_words(arena, list, diagnostics)};
  const char *onto = journal->upstream;
  const char *commit = list_next(&commits);
  EACH(Pick, pick, journal->picks) {
    pick_rehearse(arena, tree, onto, pick, diagnostics);
    if (diagnostics_failed(diagnostics))
      return;
    g_ptr_array_add(progress->trees, (char *)pick->tree);
    if (!commit ||
        objects_find(arena, tree, arena_printf(arena, "%s^{tree}", commit)) != pick->tree ||
        show(arena, tree, commit) != show(arena, tree, pick->commit))
      break;
    progress->replayed++;
    onto = commit;
    commit = list_next(&commits);
  }
  for (; commit; commit = list_next(&commits))
    g_ptr_array_add(progress->later, (char *)commit);
}

RebaseProgress rewind_survey(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  RebaseProgress progress = {.journal = journal,
                             .head = objects_find(arena, tree, "HEAD"),
                             .tip = *journal->branch ? objects_find(arena, tree, journal->branch)
                                                     : journal->tip,
                             .later = arena_list(arena),
                             .trees = arena_list(arena)};
  const char *branch = worktree_branch(arena, tree);
  bool is_replaying = objects_is_ancestor(arena, tree, journal->upstream, progress.head);
  progress.is_elsewhere =
      !*progress.tip ||
      (*branch ? branch != journal->branch : !is_replaying && progress.head != progress.tip);
  progress.has_landed =
      *progress.tip && objects_is_ancestor(arena, tree, journal->upstream, progress.tip);
  g_ptr_array_add(progress.trees, (char *)journal->tip);
  g_ptr_array_add(progress.trees, (char *)journal->upstream);
  if (is_replaying && !progress.is_elsewhere)
    sort_commits(arena, &progress, diagnostics);
  g_ptr_array_add(progress.trees, (char *)progress.head);
  return progress;
}

Restoration *rewind_plan(Arena *arena, const RebaseProgress *progress, const char *commit,
                         Diagnostics *diagnostics) {
  const WorkTree *tree = progress->journal->tree;
  if (progress->is_elsewhere || diagnostics_failed(diagnostics))
    return NULL;
  const char *unfinished = branch_unfinished_pick(arena, tree);
  if (unfinished && !rebase_journal_pick_at(arena, progress->journal, "CHERRY_PICK_HEAD")) {
    branch_refuse_unfinished(unfinished, diagnostics);
    return NULL;
  }
  GPtrArray *trees = arena_list(arena);
  g_ptr_array_add(trees, (char *)commit);
  g_ptr_array_extend(trees, progress->trees, NULL, NULL);
  return restore_plan(arena, tree, trees, diagnostics);
}

static void step(Arena *arena, const WorkTree *tree, const char *const *arguments,
                 Diagnostics *diagnostics) {
  git_step(arena, (GitCall){tree->top, arguments}, diagnostics);
}

static void move_head(Arena *arena, const RebaseProgress *progress, const char *commit,
                      Diagnostics *diagnostics) {
  static const char reason[] = "tdrefactor: leave the rebase";
  const RebaseJournal *journal = progress->journal;
  const WorkTree *tree = journal->tree;
  if (objects_find(arena, tree, "HEAD") != progress->head && !diagnostics_failed(diagnostics))
    diag_refuse(diagnostics, NOWHERE, HEAD_MOVED_IN_RESTORE);
  if (!*journal->branch)
    step(arena, tree, GIT_ARGUMENTS("update-ref", "--no-deref", "-m", reason, "HEAD", commit),
         diagnostics);
  else if (commit != progress->tip)
    step(arena, tree,
         GIT_ARGUMENTS("update-ref", "-m", reason, journal->branch, commit, progress->tip),
         diagnostics);
  if (worktree_branch(arena, tree) != journal->branch)
    step(arena, tree, GIT_ARGUMENTS("symbolic-ref", "-m", reason, "HEAD", journal->branch),
         diagnostics);
}

// git's state goes last, since the journal only counts beside it.
bool rewind_to(Arena *arena, const RebaseProgress *progress, const char *commit,
               const Restoration *plan, Diagnostics *diagnostics) {
  const RebaseJournal *journal = progress->journal;
  const WorkTree *tree = journal->tree;
  if (diagnostics_failed(diagnostics))
    return false;
  if (plan) {
    restore_apply(plan, diagnostics);
    move_head(arena, progress, commit, diagnostics);
    step(arena, tree, GIT_ARGUMENTS("cherry-pick", "--quit"), diagnostics);
  }
  if (rebase_journal_pick_at(arena, journal, "REBASE_HEAD"))
    step(arena, tree, GIT_ARGUMENTS("update-ref", "--no-deref", "-d", "REBASE_HEAD"), diagnostics);
  step(arena, tree, GIT_ARGUMENTS("rebase", "--quit"), diagnostics);
  return !diagnostics_failed(diagnostics) && rebase_journal_end(tree, diagnostics);
}

bool rewind_strands_commits(Arena *arena, const RebaseProgress *progress) {
  GitCall holders = {progress->journal->tree->top,
                     GIT_ARGUMENTS("for-each-ref", "--count=1", "--contains", progress->head,
                                   "refs/heads", "refs/tags")};
  return progress->later->len && !*git_answer(arena, holders);
}

const char *rewind_keep_commits(Arena *arena, const RebaseProgress *progress,
                                Diagnostics *diagnostics) {
  const char *name = arena_printf(arena, "tdrefactor-kept-%.*s", SHORT_NAME, progress->head);
  step(arena, progress->journal->tree, GIT_ARGUMENTS("branch", name, progress->head), diagnostics);
  return name;
}
