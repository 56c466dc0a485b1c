#include "repo/revision.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "repo/git.h"
#include "repo/index.h"

Snapshot *revision_snapshot(Arena *arena, Snapshot *disk, const char *revision, PathTest matters,
                            Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(disk);
  const char *commit = objects_commit(arena, tree, revision, diagnostics);
  if (!commit)
    return NULL;
  GPtrArray *stored = arena_list(arena);
  GPtrArray *removed = arena_list(arena);
  EACH(char, path, snapshot_untracked(disk))
    if (!matters || matters(path))
      g_ptr_array_add(removed, path);
  // git does not look at a file that has a flag, so the disk may have anything.
  GHashTable *flagged = index_entries(arena, tree, NULL, NULL, diagnostics);
  EACH(StoredChange, change,
       objects_diff(arena, tree, GIT_ARGUMENTS("diff-index", commit), matters, diagnostics)) {
    g_hash_table_remove(flagged, change->before.path);
    if (change->before.object)
      g_ptr_array_add(stored, &change->before);
    else
      g_ptr_array_add(removed, (char *)change->before.path);
  }
  EACH(const char, path, table_keys(arena, flagged)) {
    IndexEntry *entry = g_hash_table_lookup(flagged, path);
    if (entry->file.object && (!matters || matters(path)) &&
        (!entry->skips_work_tree || g_file_test(worktree_locate(tree, path), G_FILE_TEST_EXISTS)))
      g_ptr_array_add(stored, &entry->file);
  }
  const GPtrArray *sources = objects_read(arena, tree, stored, diagnostics);
  return diagnostics_failed(diagnostics) ? NULL : snapshot_revise(disk, sources, removed);
}

GPtrArray *revision_pairs(Arena *arena, const WorkTree *tree, const GPtrArray *changes,
                          Diagnostics *diagnostics) {
  GPtrArray *files = arena_list(arena);
  GPtrArray *pairs = arena_list(arena);
  EACH(StoredChange, change, changes) {
    if (change->is_unmerged)
      diag_invalid(diagnostics, NOWHERE, UNMERGED_FILE, change->before.path);
    if (change->before.object)
      g_ptr_array_add(files, &change->before);
    if (change->after.object)
      g_ptr_array_add(files, &change->after);
  }
  ListCursor sources = {objects_read(arena, tree, files, diagnostics)};
  EACH(const StoredChange, change, diagnostics_failed(diagnostics) ? NULL : changes) {
    FilePair *pair = ARENA_NEW(arena, FilePair);
    pair->path = change->before.path;
    pair->before = change->before.object ? list_next(&sources) : NULL;
    pair->after = change->after.object ? list_next(&sources) : NULL;
    if (pair->before || pair->after)
      g_ptr_array_add(pairs, pair);
  }
  return pairs;
}

Snapshot *revision_undo(Arena *arena, Snapshot *after, const GPtrArray *pairs) {
  GPtrArray *sources = arena_list(arena);
  GPtrArray *removed = arena_list(arena);
  EACH(const FilePair, pair, pairs)
    if (pair->before)
      g_ptr_array_add(sources, (Source *)pair->before);
    else
      g_ptr_array_add(removed, (char *)pair->path);
  return snapshot_revise(after, sources, removed);
}

const char *revision_fork_point(Arena *arena, const WorkTree *tree, const char *revision,
                                const char *own, Diagnostics *diagnostics) {
  const char *commit = objects_commit(arena, tree, revision, diagnostics);
  const char *other = commit ? objects_commit(arena, tree, own, diagnostics) : NULL;
  if (!other)
    return NULL;
  GitResult base =
      git_run(arena, (GitCall){tree->top, GIT_ARGUMENTS("merge-base", commit, other)}, diagnostics);
  if (base.ok)
    return intern(base.output, base.length - 1);
  diag_invalid(diagnostics, NOWHERE, NO_COMMON_COMMIT, revision, own);
  diag_note(diagnostics, NOWHERE, FETCH_HISTORY);
  return NULL;
}

GPtrArray *revision_parents(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-parse", "--git-path", "MERGE_HEAD", "--verify",
                                           "--quiet", "HEAD")};
  GitResult result = git_run(arena, call, diagnostics);
  GPtrArray *parents = arena_list(arena);
  if (!result.ok)
    return parents;
  g_ptr_array_add(parents, pattern_find(arena, "(\\w+)\\n\\z", result.output, 1));
  const char *file =
      path_join(tree->top, pattern_find(arena, "(?s).*MERGE_HEAD", result.output, 0));
  // An octopus has a line for each further parent.
  const Source *merged = source_load(arena, file, file, NULL);
  EACH_MATCH(line, "\\w+", merged ? merged->text : "")
    g_ptr_array_add(parents, match_text(arena, &line, 0));
  return parents;
}
