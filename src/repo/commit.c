// Commits go through `git commit --only`, which runs hooks, signs, and leaves the rest of the
// index alone.

#include "repo/change.h"
#include "repo/git.h"
#include "repo/objects.h"

#include <string.h>

static GPtrArray *paths_of(const Change *change) {
  return snapshot_differences(change->before, change->after);
}

// `git commit --only` takes no file that the index has never heard of.
static void announce_new_files(Arena *arena, const Change *change, Diagnostics *diagnostics) {
  GPtrArray *paths = arena_list(arena);
  EACH(char, path, paths_of(change))
    if (!snapshot_has(change->before, path))
      g_ptr_array_add(paths, path);
  GitCall call = {snapshot_tree(change->before)->top,
                  GIT_ARGUMENTS("add", "--intent-to-add", "--force"), paths};
  if (paths->len)
    git_records(arena, call, diagnostics);
}

// A record is "XY PATH".
static void refuse_uncommitted(Arena *arena, const WorkTree *tree, const GPtrArray *paths,
                               Diagnostics *diagnostics) {
  GitCall status = {tree->top,
                    GIT_ARGUMENTS("status", "--porcelain", "-z", "--no-renames", "-uall"), paths};
  GPtrArray *records = git_records(arena, status, diagnostics);
  EACH(const char, record, records)
    diag_refuse(diagnostics, NOWHERE, "'%s' %s, and the commit would take that in", record + 3,
                *record == '?' ? "is not tracked" : "has uncommitted edits");
  if (records->len)
    diag_note(diagnostics, NOWHERE, "commit or stash that work first, or use -i");
}

static bool commit(void *context, Diagnostics *diagnostics) {
  const Change *change = context;
  Arena *arena = diagnostics->arena;
  announce_new_files(arena, change, diagnostics);
  if (diagnostics_failed(diagnostics))
    return false;
  const char *text =
      arena_printf(arena, "%s\n\n%s\n", change->title, change->message ? change->message : "");
  GitCall call = {snapshot_tree(change->before)->top,
                  GIT_ARGUMENTS("commit", "--only", "--quiet", "--cleanup=whitespace", "--file=-"),
                  paths_of(change), text};
  GitResult result = git_run(arena, call, diagnostics);
  const char *said = g_strstrip(arena_printf(arena, "%s%s", result.output, result.errors));
  if (!result.ok) {
    diag_refuse(diagnostics, NOWHERE, "git declined the commit '%s'%s%s", change->title,
                *said ? ":\n" : "", said);
    diag_note(diagnostics, NOWHERE, "use -i to make the edits without a commit");
  } else if (*said) {
    diag_note(diagnostics, NOWHERE, "git commit said:\n%s", said);
  }
  return result.ok;
}

GPtrArray *change_commit(Arena *arena, const GPtrArray *changes, Diagnostics *diagnostics) {
  GPtrArray *commits = arena_list(arena);
  if (changes->len == 0)
    return commits;
  const WorkTree *tree = snapshot_tree(((Change *)changes->pdata[0])->before);
  GPtrArray *paths = arena_list(arena);
  EACH(const Change, change, changes)
    g_ptr_array_extend(paths, paths_of(change), NULL, NULL);
  refuse_uncommitted(arena, tree, paths, diagnostics);
  EACH(Change, change, changes)
    if (!diagnostics_failed(diagnostics) &&
        change_write(arena, change, &(Sequel){"HEAD", commit, change}, diagnostics))
      g_ptr_array_add(commits, (char *)objects_commit(arena, tree, "HEAD", diagnostics));
  return commits;
}
