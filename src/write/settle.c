#include "write/settle.h"

#include "repo/branch.h"
#include "repo/git.h"
#include "repo/index.h"
#include "write/commit.h"

#include <string.h>

typedef enum { FORWARD, BACKWARD } Direction;

static TextChange change_of(const FileWrite *write, Direction direction) {
  return direction == FORWARD ? write->text : (TextChange){write->text.to, write->text.from};
}

bool settle_has_landed(Arena *arena, const Journal *journal) {
  return *journal->commit && objects_is_ancestor(arena, journal->tree, journal->commit,
                                                 *journal->branch ? journal->branch : "HEAD");
}

// Path -> the `StoredFile *` that each `StoredChange *` leads to.
static GHashTable *results_of(Arena *arena, const GPtrArray *changes) {
  GHashTable *files = arena_table(arena);
  EACH(StoredChange, change, changes)
    g_hash_table_insert(files, (char *)change->after.path, &change->after);
  return files;
}

static GHashTable *committed_since(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  if (!*journal->head)
    return arena_table(arena);
  return results_of(arena, objects_diff(arena, journal->tree,
                                        GIT_ARGUMENTS("diff-tree", "-r", journal->head, "HEAD"),
                                        NULL, diagnostics));
}

// A path that the user has staged since. Those of the write's own commit do not count.
static const char *staged_by_user(Arena *arena, const Journal *journal) {
  Diagnostics *ignored = diagnostics_new(arena);
  GHashTable *staged = results_of(arena, journal_staged_changes(arena, journal, ignored));
  EACH(const FileWrite, write, journal->writes)
    if (journal->goal == GOAL_COMMIT && !*journal->commit &&
        g_hash_table_contains(staged, write->path))
      return write->path;
  return NULL;
}

const char *settle_later_work(Arena *arena, const Journal *journal) {
  const WorkTree *tree = journal->tree;
  if (tree->is_git) {
    const char *head = objects_find(arena, tree, "HEAD");
    if (worktree_branch(arena, tree) != journal->branch ||
        head != (settle_has_landed(arena, journal) ? journal->commit : journal->head))
      return "HEAD has moved since";
    if (!journal_has_same_index(arena, journal) || staged_by_user(arena, journal))
      return "the index has changed since";
  }
  const char *edited =
      files_saved_since(arena, tree, journal->file, files_paths(arena, journal->writes));
  EACH(const FileWrite, write, journal->writes) {
    const Source *text = files_read(arena, tree, write->path);
    if ((write->text.from || write->text.to) && !texts_equal(text, write->text.from) &&
        !texts_equal(text, write->text.to))
      edited = write->path;
  }
  return edited ? arena_printf(arena, "'%s' has been edited since", edited) : NULL;
}

// NULL if the text needs no change, or after a refusal.
static FileWrite *carry(Arena *arena, const FileWrite *write, Direction direction,
                        const Source *text, const char *where, Diagnostics *diagnostics) {
  const Source *result = text;
  if (!write->text.from && !write->text.to)
    return NULL;
  if (!reapply(arena, change_of(write, direction), &result))
    diag_refuse(diagnostics, NOWHERE, EDIT_IN_THE_WAY, write->path, where,
                direction == FORWARD ? "old" : "new");
  return texts_equal(result, text)
             ? NULL
             : ARENA_KEEP(arena, FileWrite, write->path, {text, result}, write->access);
}

static GPtrArray *plan_files(Arena *arena, const Journal *journal, Direction direction,
                             Diagnostics *diagnostics) {
  GPtrArray *writes = arena_list(arena);
  EACH(const FileWrite, write, journal->writes) {
    FileWrite *needed = carry(arena, write, direction,
                              files_read(arena, journal->tree, write->path), "", diagnostics);
    if (needed)
      g_ptr_array_add(writes, needed);
  }
  return writes;
}

bool settle_must_stay(Arena *arena, const Journal *journal) {
  EACH(const FileWrite, write, journal->writes)
    if (!reapply_is_made(write->text, files_read(arena, journal->tree, write->path)))
      return false;
  Diagnostics *objections = diagnostics_new(arena);
  plan_files(arena, journal, BACKWARD, objections);
  return diagnostics_failed(objections);
}

// The `StoredFile *` that give the index the lines of a `check --staged --fix`, or take them out.
static GPtrArray *plan_index(Arena *arena, const Journal *journal, Direction direction,
                             Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  GPtrArray *files = arena_list(arena);
  if (journal->goal != GOAL_STAGE)
    return files;
  GHashTable *entries =
      index_entries(arena, tree, NULL, files_paths(arena, journal->writes), diagnostics);
  EACH(const FileWrite, write, journal->writes) {
    const IndexEntry *entry = g_hash_table_lookup(entries, write->path);
    const Source *text =
        entry ? objects_read_converted(arena, tree, &entry->file, diagnostics) : NULL;
    const FileWrite *needed =
        text ? carry(arena, write, direction, text, " in the index", diagnostics) : NULL;
    if (needed)
      g_ptr_array_add(files,
                      objects_store(arena, tree, needed->text.to, entry->file.mode, diagnostics));
  }
  return files;
}

// The `FileWrite *` that HEAD still lacks.
static GPtrArray *plan_commit(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  GHashTable *committed = committed_since(arena, journal, diagnostics);
  GPtrArray *writes = arena_list(arena);
  EACH(FileWrite, write, journal->writes) {
    const StoredFile *file = g_hash_table_lookup(committed, write->path);
    FileWrite *needed =
        file ? carry(arena, write, FORWARD, objects_read_converted(arena, tree, file, diagnostics),
                     " in a commit", diagnostics)
             : write;
    if (needed)
      g_ptr_array_add(writes, needed);
  }
  const char *unfinished = writes->len ? branch_unfinished_pick(arena, tree) : NULL;
  if (unfinished)
    branch_refuse_unfinished(unfinished, diagnostics);
  return writes;
}

// Version 1 announced a new file with `git add --intent-to-add`, and moved the index last.
static void mend_index_of_version_1(Arena *arena, const Journal *journal,
                                    Diagnostics *diagnostics) {
  if (journal->goal != GOAL_COMMIT || !journal->is_version_1)
    return;
  GitCall call = {journal->tree->top,
                  GIT_ARGUMENTS("diff-files", "-z", "--name-only", "--diff-filter=A"),
                  files_paths(arena, journal->writes)};
  GPtrArray *announced = arena_list(arena);
  EACH(const char, path, git_split(arena, git_step(arena, call, diagnostics)))
    g_ptr_array_add(announced, ARENA_KEEP(arena, StoredFile, intern_string(path)));
  index_put(arena, journal->tree, NULL, announced, diagnostics);
  GPtrArray *lagging = arena_list(arena);
  GHashTable *staged = results_of(arena, journal_staged_changes(arena, journal, diagnostics));
  GHashTable *committed = committed_since(arena, journal, diagnostics);
  EACH(const FileWrite, write, journal->writes)
    if (g_hash_table_contains(committed, write->path) &&
        !g_hash_table_contains(staged, write->path))
      g_ptr_array_add(lagging, g_hash_table_lookup(committed, write->path));
  index_put(arena, journal->tree, NULL, lagging, diagnostics);
}

static bool has_texts(const Journal *journal) {
  EACH(const FileWrite, write, journal->writes)
    if (write->text.from || write->text.to)
      return true;
  return false;
}

static void refuse_other_branch(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  if (journal->tree->is_git && worktree_branch(arena, journal->tree) != journal->branch &&
      objects_find(arena, journal->tree, "HEAD") != journal->head &&
      !objects_is_ancestor(arena, journal->tree, journal->head, "HEAD"))
    diag_refuse(diagnostics, NOWHERE, LEFT_THE_BRANCH,
                *journal->branch ? journal->branch : journal->head);
}

bool settle_finish(Arena *arena, Journal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  if (settle_has_landed(arena, journal))
    return journal_end(journal, diagnostics);
  if (!has_texts(journal))
    diag_refuse(diagnostics, NOWHERE, EDITS_NOT_RECORDED);
  refuse_other_branch(arena, journal, diagnostics);
  if (diagnostics_failed(diagnostics))
    return false;
  const GPtrArray *files = plan_files(arena, journal, FORWARD, diagnostics);
  const GPtrArray *staged = plan_index(arena, journal, FORWARD, diagnostics);
  const GPtrArray *lacking =
      journal->goal == GOAL_COMMIT ? plan_commit(arena, journal, diagnostics) : arena_list(arena);
  if (diagnostics_failed(diagnostics) || !files_tidy(arena, tree, journal->writes, diagnostics) ||
      !files_replace(arena, tree, files, diagnostics))
    return false;
  index_put(arena, tree, NULL, staged, diagnostics);
  mend_index_of_version_1(arena, journal, diagnostics);
  if (lacking->len && !diagnostics_failed(diagnostics)) {
    // A hook may change the commit, so the index forgets the one that was on its way.
    if (*journal->commit && objects_find(arena, tree, "HEAD") == journal->head)
      commit_move_index(arena, tree, journal->commit, journal->head, diagnostics);
    journal->head = objects_find(arena, tree, "HEAD");
    journal->branch = worktree_branch(arena, tree);
    commit_make(arena, journal, lacking, diagnostics);
  }
  if (diagnostics_failed(diagnostics) || !journal_end(journal, diagnostics))
    return false;
  if (lacking->len)
    commit_announce(arena, tree, diagnostics);
  return true;
}

// The files would be old again, and what the user has staged or committed would not.
static void refuse_taken_up(Arena *arena, const Journal *journal, GHashTable *files,
                            const char *how, Diagnostics *diagnostics) {
  EACH(const FileWrite, write, journal->writes) {
    const StoredFile *file = g_hash_table_lookup(files, write->path);
    if (file && !diagnostics_failed(diagnostics) && (write->text.from || write->text.to) &&
        reapply_is_made(write->text,
                        objects_read_converted(arena, journal->tree, file, diagnostics)))
      diag_refuse(diagnostics, NOWHERE, EDITS_TAKEN_UP, write->path, how);
  }
}

// Path -> `StoredFile *`, for what is staged and is not of the write's own commit.
static GHashTable *staged_since(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  GHashTable *staged = results_of(arena, journal_staged_changes(arena, journal, diagnostics));
  if (!*journal->commit)
    return staged;
  GHashTable *other = results_of(
      arena, objects_diff(arena, journal->tree, GIT_ARGUMENTS("diff", "--cached", journal->commit),
                          NULL, diagnostics));
  EACH(const char, path, table_keys(arena, staged))
    if (!g_hash_table_contains(other, path))
      g_hash_table_remove(staged, path);
  return staged;
}

static void check_undoable(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  if (!settle_has_landed(arena, journal))
    refuse_taken_up(arena, journal, committed_since(arena, journal, diagnostics), "committed",
                    diagnostics);
  else if (objects_find(arena, journal->tree, "HEAD") != journal->commit ||
           worktree_branch(arena, journal->tree) != journal->branch)
    diag_refuse(diagnostics, NOWHERE, MOVED_AFTER_COMMIT);
  if (journal->goal != GOAL_STAGE)
    refuse_taken_up(arena, journal, staged_since(arena, journal, diagnostics), "staged",
                    diagnostics);
}

bool settle_undo(Arena *arena, const Journal *journal, Diagnostics *diagnostics) {
  const WorkTree *tree = journal->tree;
  check_undoable(arena, journal, diagnostics);
  if (diagnostics_failed(diagnostics))
    return false;
  const GPtrArray *files = plan_files(arena, journal, BACKWARD, diagnostics);
  // Dropping the prepared texts first makes room on a full disk.
  if (diagnostics_failed(diagnostics) || !files_tidy(arena, tree, journal->writes, diagnostics))
    return false;
  index_put(arena, tree, NULL, plan_index(arena, journal, BACKWARD, diagnostics), diagnostics);
  if (settle_has_landed(arena, journal))
    git_step(
        arena,
        (GitCall){tree->top, GIT_ARGUMENTS("update-ref", "-m", "tdrefactor: take the commit back",
                                           "HEAD", journal->head, journal->commit)},
        diagnostics);
  if (*journal->commit)
    commit_move_index(arena, tree, journal->commit, journal->head, diagnostics);
  mend_index_of_version_1(arena, journal, diagnostics);
  return !diagnostics_failed(diagnostics) && files_replace(arena, tree, files, diagnostics) &&
         journal_end(journal, diagnostics);
}
