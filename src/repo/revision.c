#include "repo/revision.h"

#include "repo/git.h"

#include <stdlib.h>
#include <string.h>

static const char *commit_named(Arena *arena, const WorkTree *tree, const char *revision,
                                Diagnostics *diagnostics) {
  if (!tree->is_git) {
    diag_invalid(diagnostics, NOWHERE, "cannot read '%s': '%s' is not in a git work tree", revision,
                 tree->top);
    return NULL;
  }
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-parse", "--verify", "--quiet", "--end-of-options",
                                           arena_printf(arena, "%s^{commit}", revision))};
  GitResult result = git_run(arena, call, diagnostics);
  if (!result.ok && !diagnostics_failed(diagnostics))
    diag_invalid(diagnostics, NOWHERE, "'%s' names no commit of this repository", revision);
  return result.ok ? arena_strndup(arena, result.output, result.length - 1) : NULL;
}

// git answers each object's name with "NAME blob SIZE\n", the bytes and "\n". Unlike libgit2, it
// fetches what a partial clone lacks.
static GPtrArray *read_blobs(Arena *arena, const WorkTree *tree, const GPtrArray *paths,
                             const char *objects, Diagnostics *diagnostics) {
  GPtrArray *sources = arena_list(arena);
  if (paths->len == 0)
    return sources;
  GitCall call = {tree->top, GIT_ARGUMENTS("cat-file", "--batch"), .input = objects};
  GitResult result = git_run(arena, call, diagnostics);
  char *at = (char *)result.output;
  EACH(const char, path, paths) {
    at += strcspn(at, " ");
    if (!result.ok || !g_str_has_prefix(at, " blob ")) {
      diag_invalid(diagnostics, NOWHERE, "git cannot read the committed '%s': %s", path,
                   *result.errors ? result.errors : "its object is missing");
      break;
    }
    size_t size = strtoul(at + strlen(" blob "), &at, 10);
    at[1 + size] = '\0';
    g_ptr_array_add(sources, (Source *)source_new(arena, path, at + 1, size));
    at += size + 2;
  }
  return sources;
}

Snapshot *revision_snapshot(Arena *arena, Snapshot *disk, const char *revision,
                            bool (*matters)(const char *path), Diagnostics *diagnostics) {
  const WorkTree *tree = snapshot_tree(disk);
  const char *commit = commit_named(arena, tree, revision, diagnostics);
  if (!commit)
    return NULL;
  GitCall call = {tree->top, GIT_ARGUMENTS("diff-index", "--raw", "-z", "--no-renames",
                                           "--ignore-submodules", commit, "--")};
  const GPtrArray *records = git_records(arena, call, diagnostics);
  GPtrArray *stored = arena_list(arena);
  GPtrArray *removed = arena_list(arena);
  GString *objects = arena_string(arena);
  // A change is ":MODE MODE OBJECT OBJECT STATUS" and then its path.
  for (guint i = 0; i + 1 < records->len; i += 2) {
    const char *change = records->pdata[i];
    const char *path = intern_string(records->pdata[i + 1]);
    if (!matters(path))
      continue;
    bool was_file = g_str_has_prefix(change, ":100");
    g_ptr_array_add(was_file ? stored : removed, (char *)path);
    if (was_file)
      g_string_append_printf(objects, "%.*s\n", (int)strlen(commit),
                             change + strlen(":100644 100644 "));
  }
  EACH(char, path, snapshot_untracked(disk))
    if (matters(path) && !g_ptr_array_find(stored, path, NULL))
      g_ptr_array_add(removed, path);
  const GPtrArray *sources = read_blobs(arena, tree, stored, objects->str, diagnostics);
  return diagnostics_failed(diagnostics) ? NULL : snapshot_revise(disk, sources, removed);
}
