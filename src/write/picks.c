#include "write/picks.h"

#include "base/parallel.h"
#include "base/patterns.h"
#include "base/scratch.h"
#include "repo/git.h"
#include "repo/history.h"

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
                               const char *const *environment, Diagnostics *diagnostics) {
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
                  .input = stream->str, .input_length = stream->len, .environment = environment};
  return git_words(arena, call, diagnostics);
}

static GPtrArray *make_picks(Arena *arena, const Branch *branch, const GPtrArray *results,
                             const char *const *environment, Diagnostics *diagnostics) {
  const GPtrArray *copies = write_copies(arena, branch, results, environment, diagnostics);
  Version **versions = (Version **)branch->versions->pdata;
  GPtrArray *picks = arena_list(arena);
  for (guint i = 1; i < copies->len && !diagnostics_failed(diagnostics); i++) {
    const char *original = versions[i]->commit;
    bool is_changed =
        g_hash_table_size(results->pdata[i - 1]) || g_hash_table_size(results->pdata[i]);
    g_ptr_array_add(
        picks, pick_new(arena, branch->tree, original, is_changed ? copies->pdata[i] : original));
  }
  return picks;
}

Pick *pick_new(Arena *arena, const WorkTree *tree, const char *original, const char *commit) {
  const char *description = history_describe(arena, tree, original, diagnostics_new(arena));
  return ARENA_KEEP(arena, Pick, description ? description : "? ?", intern_string(original),
                    intern_string(commit));
}

GPtrArray *picks_prepare(Arena *arena, const Branch *branch, const GPtrArray *results,
                         Diagnostics *diagnostics) {
  return make_picks(arena, branch, results, NULL, diagnostics);
}

static void merge(Arena *arena, GitCall call, const char *onto, Pick *pick,
                  Diagnostics *diagnostics) {
  // Giving both sides one parent makes that their merge base.
  const char *parent = arena_printf(arena, "%s^", pick->commit);
  const char *tree = arena_printf(arena, "%s^{tree}", onto);
  call.arguments = GIT_ARGUMENTS("commit-tree", "--no-gpg-sign", "-p", parent, tree);
  const char *ours = git_line(arena, call, diagnostics);
  if (!ours)
    return;
  call.arguments = GIT_ARGUMENTS("merge-tree", "--write-tree", "-z", "--name-only", "--no-messages",
                                 ours, pick->commit);
  GitResult result = git_run(arena, call, diagnostics);
  if (result.length == 0) {
    diag_invalid(diagnostics, NOWHERE, MERGE_FAILED, result.errors);
    return;
  }
  pick->conflicts = git_split(arena, result);
  pick->tree = intern_string(g_ptr_array_remove_index(pick->conflicts, 0));
}

void pick_rehearse(Arena *arena, const WorkTree *tree, const char *onto, Pick *pick,
                   Diagnostics *diagnostics) {
  merge(arena, (GitCall){tree->top}, onto, pick, diagnostics);
}

GPtrArray *picks_try(Arena *arena, const Branch *branch, const GPtrArray *results,
                     Diagnostics *diagnostics) {
  const char *folder = scratch_make(arena, diagnostics);
  if (!folder)
    return NULL;
  g_autofree char *objects = g_strescape(worktree_git_path(arena, branch->tree, "objects"), NULL);
  const char *const *environment =
      GIT_ARGUMENTS(arena_printf(arena, "GIT_OBJECT_DIRECTORY=%s", folder),
                    arena_printf(arena, "GIT_ALTERNATE_OBJECT_DIRECTORIES=\"%s\"", objects));
  GPtrArray *picks = make_picks(arena, branch, results, environment, diagnostics);
  const char *onto = branch->upstream;
  for (guint i = 0; i < picks->len && !diagnostics_failed(diagnostics); i++) {
    Pick *pick = picks->pdata[i];
    merge(arena, (GitCall){branch->tree->top, .environment = environment}, onto, pick, diagnostics);
    onto = pick->tree;
    progress_report("Merging", i + 1, picks->len);
  }
  scratch_remove(folder);
  return picks;
}
