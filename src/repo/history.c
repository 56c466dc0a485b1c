#include "repo/history.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "repo/git.h"

#include <string.h>

GPtrArray *history_between(Arena *arena, const WorkTree *tree, const char *base, const char *tip,
                           Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-list", "--reverse", "--first-parent",
                                           "--ancestry-path", tip, "--not", base)};
  GPtrArray *commits = git_words(arena, call, diagnostics);
  g_ptr_array_insert(commits, 0, (char *)intern_string(base));
  // The base may be reached only through a merge's second parent.
  list_add_once(commits, intern_string(tip));
  return commits;
}

static GPtrArray *history_of_commit(Arena *arena, const WorkTree *tree, const char *revision,
                                    Diagnostics *diagnostics) {
  const char *commit = objects_commit(arena, tree, revision, diagnostics);
  if (!commit)
    return NULL;
  // A shallow clone hides the parents that it lacks, but not in the object's own text.
  const char *text =
      git_run(arena, (GitCall){tree->top, GIT_ARGUMENTS("cat-file", "commit", commit)}, diagnostics)
          .output;
  const char *parent = pattern_find(arena, "\\Atree \\w+\\nparent (\\w+)", text, 1);
  if (parent && !objects_commit(arena, tree, parent, diagnostics_new(arena))) {
    diag_invalid(diagnostics, NOWHERE, PARENT_NOT_FETCHED, revision);
    diag_note(diagnostics, NOWHERE, FETCH_PARENT);
    return NULL;
  }
  GPtrArray *commits = arena_list(arena);
  if (parent)
    g_ptr_array_add(commits, (char *)parent);
  g_ptr_array_add(commits, (char *)commit);
  return commits;
}

GPtrArray *history_of_range(Arena *arena, const WorkTree *tree, const char *range,
                            Diagnostics *diagnostics) {
  const char *dots = strstr(range, "..");
  if (!dots)
    return history_of_commit(arena, tree, range, diagnostics);
  const char *from = dots > range ? arena_strndup(arena, range, (size_t)(dots - range)) : "HEAD";
  const char *to = dots + strspn(dots, ".");
  to = *to ? to : "HEAD";
  const char *base = revision_fork_point(arena, tree, from, to, diagnostics);
  return base ? history_between(arena, tree, base, objects_commit(arena, tree, to, diagnostics),
                                diagnostics)
              : NULL;
}

bool history_is_text(const Source *source) {
  return !source || language_of(source->path) != LANGUAGE_TEXT ||
         strlen(source->text) == source->length;
}

GPtrArray *history_pairs(Arena *arena, const WorkTree *tree, const char *from, const char *to,
                         PathTest matters, const GPtrArray *excluded, Diagnostics *diagnostics) {
  GPtrArray *changes = arena_list(arena);
  EACH(StoredChange, change,
       objects_diff(arena, tree, GIT_ARGUMENTS("diff-tree", "-r", "-M", from, to), matters,
                    diagnostics))
    if (!path_is_among(change->before.path, excluded))
      g_ptr_array_add(changes, change);
  GPtrArray *pairs = arena_list(arena);
  EACH(FilePair, pair, revision_pairs(arena, tree, changes, diagnostics))
    if (history_is_text(pair->before) && history_is_text(pair->after))
      g_ptr_array_add(pairs, pair);
  return pairs;
}

const char *history_describe(Arena *arena, const WorkTree *tree, const char *commit,
                             Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-list", "--max-count=1", "--no-commit-header",
                                           "--encoding=UTF-8", "--format=%h %s", commit)};
  return git_line(arena, call, diagnostics);
}
