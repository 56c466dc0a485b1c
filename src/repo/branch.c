#include "repo/branch.h"

#include "repo/git.h"
#include "repo/history.h"
#include "repo/index.h"

// In a reftable repository the last two are no files.
const char *branch_unfinished_pick(Arena *arena, const WorkTree *tree) {
  static const char *const refs[][2] = {
      {"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}};
  for (size_t i = 0; i < G_N_ELEMENTS(refs); i++)
    if (*objects_find(arena, tree, refs[i][0]))
      return refs[i][1];
  return NULL;
}

// git has no command that tells of these but `status`, whose words are for people.
static const char *unfinished_sequence(Arena *arena, const WorkTree *tree) {
  static const char *const folders[][2] = {
      {"rebase-merge", "rebase"}, {"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"}};
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
    if (g_file_test(worktree_git_path(arena, tree, folders[i][0]), G_FILE_TEST_EXISTS))
      return folders[i][1];
  return NULL;
}

void branch_refuse_unfinished(const char *command, Diagnostics *diagnostics) {
  diag_refuse(diagnostics, NOWHERE, GIT_IS_BUSY, command);
  diag_note(diagnostics, NOWHERE, END_GIT_OPERATION, command);
}

static void refuse_dirty(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  const GPtrArray *paths = index_dirty_paths(arena, tree, NULL, diagnostics);
  if (paths->len == 0)
    return;
  diag_refuse(diagnostics, NOWHERE, DIRTY_WORK_TREE, (const char *)paths->pdata[0],
              paths->len > 1 ? arena_printf(arena, ", like %u more", paths->len - 1) : "");
  diag_note(diagnostics, NOWHERE, PUT_WORK_AWAY);
}

bool branch_is_ready(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  const char *command = unfinished_sequence(arena, tree);
  if (!command)
    command = branch_unfinished_pick(arena, tree);
  // Between two commits of a series, only its list is left.
  if (!command && g_file_test(worktree_git_path(arena, tree, "sequencer"), G_FILE_TEST_EXISTS))
    command = "cherry-pick";
  if (command)
    branch_refuse_unfinished(command, diagnostics);
  else
    refuse_dirty(arena, tree, diagnostics);
  return !diagnostics_failed(diagnostics);
}

static void refuse_merges(Arena *arena, const Branch *branch, Diagnostics *diagnostics) {
  GitCall call = {branch->tree->top, GIT_ARGUMENTS("rev-list", "--merges", "--max-count=1", "HEAD",
                                                   "--not", branch->upstream)};
  EACH(const char, merge, git_words(arena, call, diagnostics)) {
    diag_refuse(diagnostics, NOWHERE, BRANCH_HAS_MERGE,
                history_describe(arena, branch->tree, merge, diagnostics));
    diag_note(diagnostics, NOWHERE, MERGE_INSTEAD);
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
  Branch *branch =
      ARENA_KEEP(arena, Branch, tree, worktree_branch(arena, tree),
                 objects_commit(arena, tree, upstream, diagnostics), arena_list(arena));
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
