#include "write/uncommitted.h"

#include "base/paths.h"
#include "base/words.h"
#include "repo/branch.h"
#include "repo/git.h"
#include "repo/reapply.h"
#include "write/scratch-index.h"

#include <string.h>

static const char put_away[] = "commit or stash that work first, or use -i";
static const PathState edited = {"has uncommitted edits", put_away};
static const PathState untracked = {"is not tracked", put_away};
static const PathState left_out = {"is outside the sparse checkout",
                                   "'git sparse-checkout add FOLDER' brings it in", true};

// A line for each word that the change removes, which also finds the names that are made from it.
static GString *removed_words(Arena *arena, const Change *change) {
  GHashTable *words = arena_table(arena);
  EACH(const FileChange, file, change_files(arena, change))
    EACH(char, word, reapply_removed_words(arena, (TextChange){file->before, file->after}))
      g_hash_table_add(words, word);
  GString *lines = arena_string(arena);
  EACH(const char, word, table_keys(arena, words)) {
    for (; *word; word++)
      g_string_append_printf(lines, *word == '_' ? "_*" : "%c", *word);
    g_string_append_c(lines, '\n');
  }
  return lines;
}

// The `StoredFile *` among the absent ones that may have a use.
static GPtrArray *absent_with_uses(Arena *arena, const Change *change, const GPtrArray *absent,
                                   Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(change->before);
  GPtrArray *files = arena_list(arena);
  if (absent->len == 0)
    return files;
  guint unfetched = g_hash_table_size(index_unfetched(arena, tree, diagnostics));
  if (unfetched) {
    diag_refuse(diagnostics, NOWHERE, COMMIT_NEEDS_BLOBS, unfetched);
    diag_note(diagnostics, NOWHERE, FETCH_BLOBS);
    return files;
  }
  const GString *words = removed_words(arena, change);
  GitCall grep = {tree->top,
                  GIT_ARGUMENTS("grep", "--no-color", "--no-recurse-submodules", "-lzIiG", "-f",
                                "/dev/stdin", "HEAD"),
                  .input = words->str};
  GitResult found = words->len ? git_run(arena, grep, diagnostics) : (GitResult){.errors = ""};
  if (*found.errors && !found.ok)
    diag_refuse(diagnostics, NOWHERE, GREP_FAILED, found.errors);
  GHashTable *paths = arena_string_table(arena);
  EACH(char, record, git_split(arena, found))
    g_hash_table_add(paths, record + strlen("HEAD:"));
  EACH(StoredFile, file, absent)
    if (file->object &&
        (language_of(file->path) == LANGUAGE_TABLEGEN || g_hash_table_contains(paths, file->path)))
      g_ptr_array_add(files, file);
  return files;
}

static void refuse_planned(Arena *arena, const GPtrArray *paths, GHashTable *states,
                           Diagnostics *diagnostics) {
  EACH(const char, path, table_keys(arena, words_set(arena, paths))) {
    const PathState *state = g_hash_table_lookup(states, path);
    if (!state)
      continue;
    diag_refuse(diagnostics, NOWHERE, WOULD_COMMIT_OTHER_WORK, path, state->problem);
    diag_note(diagnostics, NOWHERE, REMEDY, state->remedy);
  }
}

static Snapshot *snapshot_of_head(Arena *arena, Snapshot *disk, const GPtrArray *dirty,
                                  GPtrArray *stored, Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(disk);
  GPtrArray *removed = arena_list(arena);
  g_ptr_array_extend(removed, (GPtrArray *)snapshot_untracked(disk), NULL, NULL);
  GHashTable *entries = index_entries(arena, tree, NULL, dirty, diagnostics);
  // Where the index differs from HEAD, the difference has HEAD's file.
  EACH(
      StoredChange, change,
      objects_diff(arena, tree, GIT_ARGUMENTS("diff-index", "--cached", "HEAD"), NULL, diagnostics))
    g_hash_table_insert(entries, (char *)change->before.path,
                        ARENA_KEEP(arena, IndexEntry, change->before));
  EACH(char, path, dirty) {
    IndexEntry *entry = g_hash_table_lookup(entries, path);
    if (entry && entry->file.object)
      g_ptr_array_add(stored, &entry->file);
    else
      g_ptr_array_add(removed, path);
  }
  return snapshot_revise(disk, objects_read(arena, tree, stored, diagnostics), removed);
}

Uncommitted uncommitted_find(Arena *arena, const Change *change, const GPtrArray *paths,
                             const GPtrArray *excluded, Diagnostics *diagnostics) {
  Snapshot *disk = change->before;
  const WorkTree *tree = snapshot_tree(disk);
  Uncommitted uncommitted = {objects_find(arena, tree, "HEAD"), .states = arena_table(arena)};
  const char *unfinished = branch_unfinished_pick(arena, tree);
  if (unfinished)
    branch_refuse_unfinished(unfinished, diagnostics);
  GPtrArray *dirty = arena_list(arena);
  GPtrArray *absent = arena_list(arena);
  const ScratchIndex *index = scratch_index_open(arena, tree, diagnostics);
  EACH(StoredFile, file, scratch_index_unhide(arena, index, NULL, diagnostics))
    if (!path_is_among(file->path, excluded))
      g_ptr_array_add(absent, file);
  EACH(char, path, index_dirty_paths(arena, tree, index->environment, diagnostics))
    if (!path_is_among(path, excluded))
      g_ptr_array_add(dirty, path);
  scratch_index_close(index);
  EACH(char, path, dirty)
    g_hash_table_insert(uncommitted.states, path, (PathState *)&edited);
  EACH(char, path, snapshot_untracked(disk)) {
    g_hash_table_insert(uncommitted.states, path, (PathState *)&untracked);
    if (language_of(path) == LANGUAGE_TABLEGEN)
      uncommitted.example = path;
  }
  EACH(const StoredFile, file, absent)
    g_hash_table_insert(uncommitted.states, (char *)file->path, (PathState *)&left_out);
  refuse_planned(arena, paths, uncommitted.states, diagnostics);
  if (diagnostics_failed(diagnostics))
    return uncommitted;
  GPtrArray *stored = absent_with_uses(arena, change, absent, diagnostics);
  if (stored->len)
    uncommitted.example = ((const StoredFile *)stored->pdata[0])->path;
  if (dirty->len)
    uncommitted.example = dirty->pdata[0];
  if (uncommitted.example && !diagnostics_failed(diagnostics))
    uncommitted.committed = snapshot_of_head(arena, disk, dirty, stored, diagnostics);
  return uncommitted;
}
