#include "repo/replay.h"

#include "base/parallel.h"
#include "base/patterns.h"
#include "repo/git.h"
#include "repo/guard.h"
#include "repo/history.h"
#include "repo/rewind.h"

#include <string.h>

// fast-import needs a ref to build on. Resetting it at the end keeps it from being written.
#define SCRATCH_REF "refs/tdrefactor/replay"

static void append_data(GString *stream, const char *bytes, size_t length) {
  g_string_append_printf(stream, "data %zu\n", length);
  g_string_append_c(g_string_append_len(stream, bytes, (gssize)length), '\n');
}

static void append_files(Arena *arena, GString *stream, const Version *version,
                         GHashTable *results) {
  EACH(const char, path, table_keys(arena, results))
    if (((const Source *)g_hash_table_lookup(results, path))->path != path)
      g_string_append_printf(stream, "D \"%s\"\n", arena_take(arena, g_strescape(path, NULL)));
  EACH(const char, path, table_keys(arena, results)) {
    const Source *result = g_hash_table_lookup(results, path);
    const char *mode = g_hash_table_lookup(version->modes, path);
    g_string_append_printf(stream, "M %s inline \"%s\"\n", mode ? mode : "100644",
                           arena_take(arena, g_strescape(result->path, NULL)));
    append_data(stream, result->text, result->length);
  }
}

// The copy has the people, dates and message of the original, and the copy before it for a parent.
static void append_commit(Arena *arena, GString *stream, const Source *original, guint mark) {
  const char *end = strstr(original->text, "\n\n");
  const char *message = end ? end + 2 : original->text + original->length;
  const char *head = arena_strndup(arena, original->text, (size_t)(message - original->text));
  g_string_append_printf(stream, "commit " SCRATCH_REF "\nmark :%u\n", mark);
  EACH_MATCH(line, "^(author|committer|encoding) [^\\n]*\\n", head)
    g_string_append(stream, match_text(arena, &line, 0));
  append_data(stream, message, original->length - (size_t)(message - original->text));
  g_string_append_printf(stream, "M 040000 %s \"\"\n",
                         pattern_find(arena, "\\Atree (\\w+)", head, 1));
}

static GPtrArray *write_copies(Arena *arena, const Branch *branch, const GPtrArray *results,
                               Diagnostics *diagnostics) {
  GPtrArray *commits = arena_list(arena);
  EACH(const Version, version, branch->versions)
    g_ptr_array_add(commits, ARENA_KEEP(arena, StoredFile, version->commit, version->commit));
  const GPtrArray *originals = objects_read(arena, branch->tree, commits, diagnostics);
  GString *stream = g_string_append(arena_string(arena), "feature done\n");
  for (guint i = 0; i < originals->len; i++) {
    append_commit(arena, stream, originals->pdata[i], i + 1);
    append_files(arena, stream, branch->versions->pdata[i], results->pdata[i]);
    g_string_append_printf(stream, "\nget-mark :%u\n", i + 1);
  }
  g_string_append(stream, "reset " SCRATCH_REF "\n\ndone\n");
  GitCall call = {branch->tree->top,
                  GIT_ARGUMENTS("fast-import", "--quiet", "--date-format=raw-permissive"),
                  .input = stream->str, .input_length = stream->len};
  return git_words(arena, call, diagnostics);
}

GPtrArray *replay_prepare(Arena *arena, const Branch *branch, const GPtrArray *results,
                          Diagnostics *diagnostics) {
  const GPtrArray *copies = write_copies(arena, branch, results, diagnostics);
  Version **versions = (Version **)branch->versions->pdata;
  GPtrArray *picks = arena_list(arena);
  for (guint i = 1; i < copies->len && !diagnostics_failed(diagnostics); i++) {
    const char *original = versions[i]->commit;
    bool is_changed =
        g_hash_table_size(results->pdata[i - 1]) || g_hash_table_size(results->pdata[i]);
    g_ptr_array_add(picks, ARENA_KEEP(arena, Pick,
                                      history_describe(arena, branch->tree, original, diagnostics),
                                      original, is_changed ? copies->pdata[i] : original,
                                      is_changed ? copies->pdata[i - 1] : versions[i - 1]->commit));
  }
  return picks;
}

void replay_rehearse(Arena *arena, const Branch *branch, const GPtrArray *picks,
                     Diagnostics *diagnostics) {
  const char *top = branch->tree->top;
  const char *tree = arena_printf(arena, "%s^{tree}", branch->upstream);
  unsigned done = 0;
  EACH(Pick, pick, picks) {
    // Giving both sides one parent makes that their merge base.
    GitCall graft = {top, GIT_ARGUMENTS("commit-tree", "--no-gpg-sign", "-p", pick->parent, tree)};
    const char *ours = git_line(arena, graft, diagnostics);
    if (!ours)
      return;
    GitCall merge = {top, GIT_ARGUMENTS("merge-tree", "--write-tree", "-z", "--name-only",
                                        "--no-messages", ours, pick->commit)};
    GitResult result = git_run(arena, merge, diagnostics);
    if (result.length == 0) {
      diag_invalid(diagnostics, NOWHERE,
                   "a dry run needs 'git merge-tree' of git 2.38 or later: %s", result.errors);
      return;
    }
    pick->conflicts = git_split(arena, result);
    tree = g_ptr_array_remove_index(pick->conflicts, 0);
    progress_report("Merging", ++done, picks->len);
  }
}

// False if git has not stopped at a conflict, but has failed.
static bool explain_conflict(Arena *arena, const Branch *branch, const GPtrArray *picks,
                             Diagnostics *diagnostics) {
  const char *stopped = rewind_stopped_at(arena, branch->tree);
  GitCall unmerged = {branch->tree->top,
                      GIT_ARGUMENTS("diff-files", "-z", "--name-only", "--diff-filter=U")};
  const GPtrArray *paths = git_records(arena, unmerged, diagnostics_new(arena));
  EACH(const Pick, pick, *stopped && paths->len ? picks : NULL) {
    if (!g_str_has_prefix(pick->commit, stopped))
      continue;
    diag_refuse(diagnostics, NOWHERE, "the rebase stopped at a conflict in %s", pick->description);
    EACH(const char, path, paths)
      diag_note(diagnostics, NOWHERE, "'%s' is in conflict", path);
    diag_note(diagnostics, NOWHERE,
              "resolve it in the new names, 'git add' it and run 'git rebase --continue'; "
              "'git rebase --abort' restores the branch");
    return true;
  }
  return false;
}

// git only warns when it cannot remove a file, and a moved file's old copy would be read as a root.
static void remove_leftovers(Arena *arena, const Branch *branch, Diagnostics *diagnostics) {
  const char *top = branch->tree->top;
  GitCall gone = {top, GIT_ARGUMENTS("diff-tree", "-r", "-z", "--name-only", "--diff-filter=D",
                                     branch_tip(branch)->commit, "HEAD")};
  GPtrArray *paths = arena_list(arena);
  EACH(char, path, git_records(arena, gone, diagnostics))
    if (g_file_test(worktree_locate(branch->tree, path), G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add(paths, path);
  if (paths->len)
    git_records(arena, (GitCall){top, GIT_ARGUMENTS("clean", "--force", "--quiet"), paths},
                diagnostics);
  EACH(const char, path, paths)
    worktree_prune(branch->tree, path);
}

void replay_run(Arena *arena, const Branch *branch, const GPtrArray *picks,
                Diagnostics *diagnostics) {
  const char *top = branch->tree->top;
  GString *list = g_string_append(arena_string(arena), picks->len ? "" : "noop\n");
  GString *copies = arena_string(arena);
  GPtrArray *commits = arena_list(arena);
  EACH(const Pick, pick, picks) {
    g_ptr_array_add(commits, (char *)pick->commit);
    g_string_append_printf(list, "pick %s%s\n", pick->commit, strchr(pick->description, ' '));
    if (pick->commit != pick->original)
      g_string_append_printf(copies, "%s %s\n", pick->original, pick->commit);
  }
  git_run(
      arena,
      (GitCall){top, GIT_ARGUMENTS("notes", "copy", "--for-rewrite=rebase"), .input = copies->str},
      diagnostics);
  // Going back would discard what the user has edited while the commits were migrated.
  if (!branch_is_ready(arena, branch->tree, diagnostics) ||
      !rewind_begin(arena, branch, commits, diagnostics))
    return;
  progress_report("Replaying", 0, 1);
  GitCall rebase = {top,
                    GIT_ARGUMENTS("-c", "rebase.missingCommitsCheck=ignore", "-c",
                                  "rebase.updateRefs=false", "rebase", "--interactive",
                                  "--empty=keep", "--reapply-cherry-picks", "--no-autosquash",
                                  "--no-autostash", "--no-fork-point", branch->upstream),
                    .input = list->str, .editor = "cat >"};
  guard_hold_signals(true);
  GitResult result = git_run(arena, rebase, diagnostics);
  progress_report("Replaying", 1, 1);
  if (result.ok)
    remove_leftovers(arena, branch, diagnostics);
  if (result.ok || explain_conflict(arena, branch, picks, diagnostics)) {
    rewind_end(branch->tree);
  } else {
    diag_refuse(diagnostics, NOWHERE, "git did not finish the rebase:\n%s",
                pattern_replace(arena, "Rebasing \\(\\d+/\\d+\\)\\r", result.errors, ""));
    rewind_now(arena, branch->tree, diagnostics);
  }
  guard_hold_signals(false);
}
