#include "repo/branch.h"

#include "base/paths.h"
#include "repo/git.h"
#include "repo/history.h"

static void refuse_unfinished(const WorkTree *tree, Diagnostics *diagnostics) {
  static const char *const states[][2] = {
      {"rebase-merge", "rebase"}, {"rebase-apply/applying", "am"},     {"rebase-apply", "rebase"},
      {"MERGE_HEAD", "merge"},    {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}};
  for (size_t i = 0; i < G_N_ELEMENTS(states) && !diagnostics_failed(diagnostics); i++)
    if (g_file_test(path_join(tree->git_folder, states[i][0]), G_FILE_TEST_EXISTS)) {
      diag_refuse(diagnostics, NOWHERE, "a 'git %s' is in progress", states[i][1]);
      diag_note(diagnostics, NOWHERE, "end it with 'git %1$s --continue' or 'git %1$s --abort'",
                states[i][1]);
    }
}

// A record is "XY PATH".
static void refuse_dirty(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  GitCall status = {tree->top, GIT_ARGUMENTS("status", "--porcelain", "-z", "--no-renames", "-uno",
                                             "--ignore-submodules")};
  const GPtrArray *records = git_records(arena, status, diagnostics);
  if (records->len == 0)
    return;
  diag_refuse(diagnostics, NOWHERE, "'%s' has uncommitted edits%s",
              (const char *)records->pdata[0] + 3,
              records->len > 1 ? arena_printf(arena, ", like %u more", records->len - 1) : "");
  diag_note(diagnostics, NOWHERE, "commit or stash that work first");
}

bool branch_is_ready(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  refuse_unfinished(tree, diagnostics);
  if (!diagnostics_failed(diagnostics))
    refuse_dirty(arena, tree, diagnostics);
  return !diagnostics_failed(diagnostics);
}

static void refuse_merges(Arena *arena, const Branch *branch, Diagnostics *diagnostics) {
  GitCall call = {branch->tree->top, GIT_ARGUMENTS("rev-list", "--merges", "--max-count=1", "HEAD",
                                                   "--not", branch->upstream)};
  EACH(const char, merge, git_words(arena, call, diagnostics)) {
    diag_refuse(diagnostics, NOWHERE, "the branch has a merge, which cannot be replayed: %s",
                history_describe(arena, branch->tree, merge, diagnostics));
    diag_note(diagnostics, NOWHERE,
              "merge upstream instead, and then run 'tdrefactor apply --since UPSTREAM RULES'");
  }
}

static void set_file(const Version *version, const StoredFile *file, const Source *source) {
  g_hash_table_insert(version->modes, (char *)file->path, (char *)file->mode);
  g_hash_table_insert(version->files, (char *)file->path,
                      history_is_text(source) ? (Source *)source : NULL);
}

// A change holds for all later versions, and what it replaces for the earlier ones that lack the
// path.
static void add_commit(Arena *arena, Branch *branch, guint index, Diagnostics *diagnostics) {
  Version **versions = (Version **)branch->versions->pdata;
  const GPtrArray *changes = objects_diff(
      arena, branch->tree,
      GIT_ARGUMENTS("diff-tree", "-r", versions[index - 1]->commit, versions[index]->commit), NULL,
      diagnostics);
  GPtrArray *wanted = arena_list(arena);
  EACH(StoredChange, change, changes) {
    if (change->before.object && !g_hash_table_contains(versions[0]->files, change->before.path))
      g_ptr_array_add(wanted, &change->before);
    if (change->after.object)
      g_ptr_array_add(wanted, &change->after);
  }
  ListCursor sources = {objects_read(arena, branch->tree, wanted, diagnostics)};
  EACH(const StoredChange, change, changes) {
    bool is_first = !g_hash_table_contains(versions[0]->files, change->before.path);
    const Source *before = is_first && change->before.object ? list_next(&sources) : NULL;
    const Source *after = change->after.object ? list_next(&sources) : NULL;
    for (guint i = is_first ? 0 : index; i < branch->versions->len; i++)
      set_file(versions[i], i < index ? &change->before : &change->after,
               i < index ? before : after);
  }
}

const Branch *branch_open(Arena *arena, const WorkTree *tree, const char *upstream,
                          Diagnostics *diagnostics) {
  const char *base = revision_fork_point(arena, tree, upstream, "HEAD", diagnostics);
  if (!base)
    return NULL;
  Branch *branch = ARENA_KEEP(
      arena, Branch, tree, objects_commit(arena, tree, upstream, diagnostics), arena_list(arena));
  if (branch_is_ready(arena, tree, diagnostics))
    refuse_merges(arena, branch, diagnostics);
  if (diagnostics_failed(diagnostics))
    return NULL;
  EACH(const char, commit,
       history_between(arena, tree, base, objects_commit(arena, tree, "HEAD", diagnostics),
                       diagnostics))
    g_ptr_array_add(branch->versions,
                    ARENA_KEEP(arena, Version, commit, arena_table(arena), arena_table(arena)));
  for (guint i = 1; i < branch->versions->len && !diagnostics_failed(diagnostics); i++)
    add_commit(arena, branch, i, diagnostics);
  branch->paths = table_keys(arena, branch_base(branch)->files);
  return diagnostics_failed(diagnostics) ? NULL : branch;
}
