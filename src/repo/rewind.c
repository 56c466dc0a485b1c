#include "repo/rewind.h"

#include "base/paths.h"
#include "base/scratch.h"
#include "repo/durable.h"
#include "repo/git.h"
#include "repo/guard.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  const WorkTree *tree;
  const char *branch, *tip, *upstream;
  const char **newcomers; // The paths that git may add, and that the disk did not have.
} Mark;

static const char *mark_file(const WorkTree *tree) { return worktree_private_file(tree, "rebase"); }

static const char *state_folder(const WorkTree *tree) {
  return path_join(tree->git_folder, "rebase-merge");
}

static bool is_on_disk(const WorkTree *tree, const char *path) {
  struct stat status;
  return !lstat(worktree_locate(tree, path), &status);
}

bool rewind_begin(Arena *arena, const Branch *branch, const GPtrArray *commits,
                  Diagnostics *diagnostics) {
  const WorkTree *tree = branch->tree;
  const char *tip = branch_tip(branch)->commit;
  GString *pairs = arena_string(arena);
  g_string_append_printf(pairs, "%s %s\n", branch->upstream, tip);
  EACH(const char, commit, commits)
    g_string_append_printf(pairs, "%s %s\n", commit, tip);
  GitCall call = {tree->top,
                  GIT_ARGUMENTS("diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-commit-id",
                                "--diff-filter=A"),
                  .input = pairs->str};
  GPtrArray *newcomers = arena_list(arena);
  EACH(char, path, git_records(arena, call, diagnostics))
    if (!is_on_disk(tree, path))
      g_ptr_array_add(newcomers, path);
  g_ptr_array_add(newcomers, NULL);
  if (!diagnostics_failed(diagnostics) &&
      !durable_store(mark_file(tree), g_variant_new("(^ay^ay^ay^aay)", worktree_branch(arena, tree),
                                                    tip, branch->upstream, newcomers->pdata)))
    diag_refuse(diagnostics, NOWHERE, "cannot write '%s': %s", mark_file(tree), g_strerror(errno));
  return !diagnostics_failed(diagnostics);
}

void rewind_end(const WorkTree *tree) {
  durable_drop(mark_file(tree));
  unlink(mark_file(tree));
}

bool rewind_is_due(const WorkTree *tree) { return tree->is_git && durable_exists(mark_file(tree)); }

static Mark mark_load(Arena *arena, const WorkTree *tree) {
  GVariant *record = durable_load(arena, mark_file(tree), "(ayayayaay)");
  Mark mark = {tree, "", "", ""};
  if (record)
    g_variant_get(record, "(^&ay^&ay^&ay^a&ay)", &mark.branch, &mark.tip, &mark.upstream,
                  &mark.newcomers);
  arena_own(arena, mark.newcomers, g_free);
  return mark;
}

static void git_step(const Mark *mark, const char *const *arguments, const GString *input,
                     Diagnostics *diagnostics) {
  GitCall call = {mark->tree->top, arguments, .input = input ? input->str : NULL,
                  .input_length = input ? input->len : 0};
  if (!diagnostics_failed(diagnostics))
    git_records(diagnostics->arena, call, diagnostics);
}

// A file that the index knows is one that a reset removes, and that a stash keeps.
static void adopt_newcomers(Arena *arena, const Mark *mark, Diagnostics *diagnostics) {
  GString *paths = arena_string(arena);
  for (const char **path = mark->newcomers; *path; path++)
    if (is_on_disk(mark->tree, *path) &&
        !g_file_test(worktree_locate(mark->tree, *path), G_FILE_TEST_IS_DIR))
      g_string_append_len(paths, *path, (gssize)strlen(*path) + 1);
  git_step(mark, GIT_ARGUMENTS("update-index", "--add", "--replace", "-z", "--stdin"), paths,
           diagnostics);
}

static void stash(Arena *arena, const Mark *mark, Diagnostics *diagnostics) {
  git_step(mark, GIT_ARGUMENTS("add", "--update"), NULL, diagnostics);
  GitCall create = {mark->tree->top, GIT_ARGUMENTS("stash", "create")};
  EACH(const char, commit,
       diagnostics_failed(diagnostics) ? NULL : git_words(arena, create, diagnostics)) {
    git_step(mark, GIT_ARGUMENTS("stash", "store", "-m", "tdrefactor: interrupted rebase", commit),
             NULL, diagnostics);
    diag_note(diagnostics, NOWHERE, "the files as they were found are in 'git stash list'");
  }
}

// git moves the branch last, in one step, so the branch has all the old commits or all the new.
static bool restore(Arena *arena, const Mark *mark, bool keeps_edits, Diagnostics *diagnostics) {
  Diagnostics *own = diagnostics_new(arena);
  guard_break_git_locks(arena, mark->tree, mark->branch);
  adopt_newcomers(arena, mark, own);
  if (keeps_edits)
    stash(arena, mark, own);
  git_step(mark,
           *mark->branch ? GIT_ARGUMENTS("symbolic-ref", "HEAD", mark->branch)
                         : GIT_ARGUMENTS("update-ref", "--no-deref", "HEAD", mark->tip),
           NULL, own);
  git_step(mark, GIT_ARGUMENTS("reset", "--hard", "--quiet"), NULL, own);
  git_step(mark, GIT_ARGUMENTS("update-ref", "--no-deref", "-d", "REBASE_HEAD"), NULL, own);
  diagnostics_append(diagnostics, own);
  if (diagnostics_failed(own)) {
    diag_note(diagnostics, NOWHERE,
              "no commit is lost; once that is mended, run the command again");
    return false;
  }
  scratch_remove(state_folder(mark->tree));
  rewind_end(mark->tree);
  return true;
}

static const char *outcome(Arena *arena, const Mark *mark, Diagnostics *diagnostics) {
  return g_strcmp0(objects_commit(arena, mark->tree, "HEAD", diagnostics), mark->tip)
             ? "git had replayed every commit, so the branch is rebased"
             : "the branch is as it was before the rebase";
}

// The mark only counts beside git's state, which git removes when its first checkout fails.
void rewind_now(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  Mark mark = mark_load(arena, tree);
  mkdir(state_folder(tree), 0777);
  if (mark.newcomers && restore(arena, &mark, false, diagnostics))
    diag_note(diagnostics, NOWHERE, "%s", outcome(arena, &mark, diagnostics));
}

static const char *state_of(Arena *arena, const WorkTree *tree, const char *name) {
  const Source *state = source_load(arena, path_join(state_folder(tree), name), name, NULL);
  return state ? g_strchomp(arena_printf(arena, "%s", state->text)) : "";
}

const char *rewind_stopped_at(Arena *arena, const WorkTree *tree) {
  return state_of(arena, tree, "stopped-sha");
}

// A rebase that waits for the user is theirs now, and so is one that they have started since.
static bool is_abandoned(Arena *arena, const Mark *mark) {
  return *mark->tip && g_file_test(state_folder(mark->tree), G_FILE_TEST_IS_DIR) &&
         g_str_has_prefix(mark->tip, state_of(arena, mark->tree, "orig-head")) &&
         g_str_has_prefix(mark->upstream, state_of(arena, mark->tree, "onto")) &&
         !*rewind_stopped_at(arena, mark->tree);
}

void rewind_recover(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  // This may be a hook of the user's own `git rebase --continue`.
  if (guard_is_git_running(arena, tree))
    return;
  Mark mark = mark_load(arena, tree);
  if (is_abandoned(arena, &mark)) {
    if (restore(arena, &mark, true, diagnostics))
      diag_note(diagnostics, NOWHERE, "recovered from an interrupted run: %s",
                outcome(arena, &mark, diagnostics));
    return;
  }
  guard_break_git_locks(arena, tree, mark.branch);
  rewind_end(tree);
}
