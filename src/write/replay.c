#include "write/replay.h"

#include "base/parallel.h"
#include "base/patterns.h"
#include "repo/git.h"
#include "write/files.h"
#include "write/lock.h"
#include "write/rewind.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// git asks for its list after the `pre-rebase` hook, and before it touches a file.
#define BEGUN "tdrefactor: the rebase begins"

// git overwrites an ignored file without asking.
static void refuse_files_in_the_way(Arena *arena, const RebaseJournal *journal,
                                    Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  GString *pairs = arena_string(arena);
  g_string_append_printf(pairs, "%s %s\n", journal->upstream, journal->tip);
  EACH(const Pick, pick, journal->picks)
    g_string_append_printf(pairs, "%s %s\n", pick->commit, journal->tip);
  GitCall added = {tree->top,
                   GIT_ARGUMENTS("diff-tree", "--stdin", "-r", "-z", "--name-only",
                                 "--no-commit-id", "--diff-filter=A"),
                   .input = pairs->str};
  GPtrArray *present = arena_list(arena);
  EACH(char, path, git_records(arena, added, diagnostics))
    if (files_has(tree, path))
      g_ptr_array_add(present, path);
  if (present->len == 0)
    return;
  const GPtrArray *others =
      git_records(arena, (GitCall){tree->top, GIT_ARGUMENTS("ls-files", "-z", "--others"), present},
                  diagnostics);
  EACH(const char, path, others)
    diag_refuse(diagnostics, NOWHERE, FILE_IN_THE_WAY, path);
  if (others->len)
    diag_note(diagnostics, NOWHERE, MOVE_FILE_AWAY);
}

// Migrating the commits takes a while, and the user may have gone on working.
static bool is_ready(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  if (objects_find(arena, tree, "HEAD") != journal->tip ||
      worktree_branch(arena, tree) != journal->branch) {
    diag_refuse(diagnostics, NOWHERE, HEAD_MOVED_IN_REBASE);
    diag_note(diagnostics, NOWHERE, RUN_AGAIN);
  } else if (branch_is_ready(arena, tree, diagnostics)) {
    refuse_files_in_the_way(arena, journal, diagnostics);
  }
  return !diagnostics_failed(diagnostics);
}

// git tells `post-rewrite` and the notes of the commits that it picked, which are our copies. A
// last step puts the originals in their place. Its script is a blob, to outlive a stop at a
// conflict.
static const char *todo_list(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  GString *list = g_string_append(arena_string(arena), journal->picks->len ? "" : "noop\n");
  GString *script = arena_string(arena);
  EACH(const Pick, pick, journal->picks) {
    g_string_append_printf(list, "pick %s%s\n", pick->commit, strchr(pick->description, ' '));
    if (pick->commit != pick->original)
      g_string_append_printf(script, "s/^%s/%s/\n", pick->commit, pick->original);
  }
  GitCall store = {journal->tree->top, GIT_ARGUMENTS("hash-object", "-w", "--stdin"),
                   .input = script->str};
  const char *blob = script->len ? git_line(arena, store, diagnostics) : NULL;
  if (blob)
    g_string_append_printf(list,
                           "exec list=$(git rev-parse --git-path rebase-merge/rewritten-list) && "
                           "touch \"$list\" && git cat-file blob %s | sed -i -f - \"$list\"\n",
                           blob);
  return list->str;
}

// False if git has not stopped at a conflict, but has failed.
static bool explain_conflict(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  const Pick *pick = rebase_journal_pick_at(arena, journal, "REBASE_HEAD");
  GitCall unmerged = {journal->tree->top,
                      GIT_ARGUMENTS("diff-files", "-z", "--name-only", "--diff-filter=U")};
  const GPtrArray *paths = git_records(arena, unmerged, diagnostics_new(arena));
  if (!pick || paths->len == 0)
    return false;
  diag_refuse(diagnostics, NOWHERE, REBASE_CONFLICT, pick->description);
  EACH(const char, path, paths)
    diag_note(diagnostics, NOWHERE, FILE_IN_CONFLICT, path);
  diag_note(diagnostics, NOWHERE, RESOLVE_CONFLICT);
  return true;
}

// git only warns when it cannot remove a file, and a moved file's old copy would be read as a root.
static void remove_leftovers(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  GPtrArray *leftovers = arena_list(arena);
  EACH(const StoredChange, change,
       objects_diff(arena, tree,
                    GIT_ARGUMENTS("diff-tree", "-r", "--diff-filter=D", journal->tip, "HEAD"), NULL,
                    diagnostics)) {
    const Source *text = files_read(arena, tree, change->before.path);
    if (text &&
        texts_equal(text, objects_read_converted(arena, tree, &change->before, diagnostics)))
      g_ptr_array_add(leftovers, ARENA_KEEP(arena, FileWrite, text->path, {text, NULL}));
  }
  files_replace(arena, tree, leftovers, diagnostics);
}

static void take_back(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  // Should we be killed now, the journal only counts beside a rebase that waits for nobody. git
  // removes that state when its first checkout fails.
  const char *state = worktree_git_path(arena, journal->tree, "rebase-merge");
  mkdir(state, ACCESSPERMS);
  unlink(arena_printf(arena, "%s/stopped-sha", state));
  Diagnostics *own = diagnostics_new(arena);
  RebaseProgress progress = rewind_survey(arena, journal, own);
  const Restoration *plan = rewind_plan(arena, &progress, progress.tip, own);
  const char *kept =
      rewind_strands_commits(arena, &progress) ? rewind_keep_commits(arena, &progress, own) : NULL;
  if (!rewind_to(arena, &progress, progress.tip, plan, own)) {
    EACH(const Diagnostic, cause, own->items)
      diag_note(diagnostics, NOWHERE, CAUSE, cause->message);
    diag_note(diagnostics, NOWHERE, UNDO_LATER);
    return;
  }
  if (progress.has_landed)
    diag_note(diagnostics, NOWHERE, BRANCH_IS_REBASED);
  else
    diag_note(diagnostics, NOWHERE, BRANCH_RESTORED);
  if (kept)
    diag_note(diagnostics, NOWHERE, COMMITS_KEPT, kept);
  EACH(const char, path, plan ? restore_tangled_paths(plan) : NULL)
    diag_warn(diagnostics, NOWHERE, EDIT_HAS_UPSTREAM_TEXT, path);
}

void replay_run(Arena *arena, const RebaseJournal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  const char *list = todo_list(arena, journal, diagnostics);
  if (diagnostics_failed(diagnostics) || !is_ready(arena, journal, diagnostics) ||
      !rebase_journal_store(journal, diagnostics))
    return;
  progress_report("Replaying", 0, 1);
  GitCall rebase = {
      tree->top,
      GIT_ARGUMENTS("-c", "rebase.missingCommitsCheck=ignore", "-c", "rebase.updateRefs=false",
                    "rebase", "--interactive", "--empty=keep", "--reapply-cherry-picks",
                    "--no-autosquash", "--no-autostash", "--no-fork-point",
                    "--no-rerere-autoupdate", journal->upstream),
      .input = list, .environment = GIT_ARGUMENTS("GIT_SEQUENCE_EDITOR=echo " BEGUN "; cat >")};
  lock_hold_signals(true);
  GitResult result = git_run(arena, rebase, diagnostics);
  progress_report("Replaying", 1, 1);
  if (result.ok)
    remove_leftovers(arena, journal, diagnostics);
  bool has_failed = !result.ok && !explain_conflict(arena, journal, diagnostics);
  if (has_failed)
    diag_refuse(diagnostics, NOWHERE, REBASE_FAILED,
                pattern_replace(arena, "Rebasing \\(\\d+/\\d+\\)\\r|^(Executing: list=|hint:).*\\n",
                                result.errors, ""));
  if (has_failed && (strstr(result.output, BEGUN) || rebase_journal_load(arena, tree)))
    take_back(arena, journal, diagnostics);
  else if (rebase_journal_end(tree, diagnostics) && has_failed)
    diag_note(diagnostics, NOWHERE, BRANCH_RESTORED);
  lock_hold_signals(false);
}
