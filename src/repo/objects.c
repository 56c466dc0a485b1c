#include "repo/objects.h"

#include "repo/git.h"

#include <stdlib.h>
#include <string.h>

const char *objects_commit(Arena *arena, const WorkTree *tree, const char *revision,
                           Diagnostics *diagnostics) {
  if (!tree->is_git) {
    diag_invalid(diagnostics, NOWHERE, REVISION_OUTSIDE_GIT, revision, tree->top);
    return NULL;
  }
  GitCall call = {tree->top, GIT_ARGUMENTS("rev-parse", "--verify", "--quiet", "--end-of-options",
                                           arena_printf(arena, "%s^{commit}", revision))};
  GitResult result = git_run(arena, call, diagnostics);
  if (!result.ok && !diagnostics_failed(diagnostics))
    diag_invalid(diagnostics, NOWHERE, UNKNOWN_REVISION, revision);
  return result.ok ? arena_strndup(arena, result.output, result.length - 1) : NULL;
}

const char *objects_find(Arena *arena, const WorkTree *tree, const char *revision) {
  return git_answer(arena, (GitCall){tree->top, GIT_ARGUMENTS("rev-parse", "--verify", "--quiet",
                                                              "--end-of-options", revision)});
}

bool objects_is_ancestor(Arena *arena, const WorkTree *tree, const char *ancestor,
                         const char *commit) {
  GitCall call = {tree->top, GIT_ARGUMENTS("merge-base", "--is-ancestor", ancestor, commit)};
  return git_run(arena, call, diagnostics_new(arena)).ok;
}

StoredFile objects_file(const char *path, const char *mode, const char *object) {
  g_autofree char *entry = g_strconcat(mode, " ", object, NULL);
  return (StoredFile){path, g_str_has_prefix(mode, "100") ? intern_string(object) : NULL,
                      intern_string(mode), strcmp(mode, "000000") ? intern_string(entry) : NULL};
}

GPtrArray *objects_diff(Arena *arena, const WorkTree *tree, const char *const *arguments,
                        PathTest matters, Diagnostics *diagnostics) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, *arguments);
  g_strv_builder_addv(builder, (const char *[]){"--raw", "-z", "--no-abbrev", "--no-renames",
                                                "--no-relative", "--ignore-submodules", NULL});
  g_strv_builder_addv(builder, (const char **)arguments + 1);
  g_strv_builder_add(builder, "--");
  EACH(const char, pattern, worktree_patterns(arena, tree))
    g_strv_builder_add(builder, pattern);
  g_auto(GStrv) words = g_strv_builder_end(builder);
  const GPtrArray *records =
      git_records(arena, (GitCall){tree->top, (const char *const *)words}, diagnostics);
  GPtrArray *changes = arena_list(arena);
  // A change is ":MODE MODE OBJECT OBJECT STATUS" and then its path, or for a move its two.
  ListCursor cursor = {records};
  for (const char *record; (record = list_next(&cursor));) {
    g_auto(GStrv) parts = g_strsplit(record + 1, " ", -1);
    const char *old = intern_string(list_next(&cursor));
    const char *new = *parts[4] == 'R' ? intern_string(list_next(&cursor)) : old;
    if (matters && !matters(old))
      continue;
    StoredChange *change = ARENA_NEW(arena, StoredChange);
    *change = (StoredChange){objects_file(old, parts[0], parts[2]),
                             objects_file(new, parts[1], parts[3]), *parts[4] == 'U'};
    g_ptr_array_add(changes, change);
  }
  return changes;
}

// git answers each object's name with "NAME TYPE SIZE\n", the bytes and "\n".
GPtrArray *objects_read(Arena *arena, const WorkTree *tree, const GPtrArray *files,
                        Diagnostics *diagnostics) {
  GPtrArray *sources = arena_list(arena);
  if (files->len == 0)
    return sources;
  GString *names = arena_string(arena);
  EACH(const StoredFile, file, files)
    g_string_append_printf(names, "%s\n", file->object);
  GitCall call = {tree->top, GIT_ARGUMENTS("cat-file", "--batch", "--buffer"), .input = names->str};
  GitResult result = git_run(arena, call, diagnostics);
  char *at = (char *)result.output;
  EACH(const StoredFile, file, files) {
    at += strcspn(at, " ");
    at += *at ? 1 + strcspn(at + 1, " \n") : 0;
    if (!result.ok || *at != ' ') {
      diag_invalid(diagnostics, NOWHERE, CANNOT_READ_OBJECT, file->path,
                   *result.errors ? result.errors : "its object is missing");
      break;
    }
    size_t size = strtoul(at, &at, 10);
    g_ptr_array_add(sources, (Source *)source_new(arena, file->path, at + 1, size));
    at += size + 2;
  }
  return sources;
}

const Source *objects_read_converted(Arena *arena, const WorkTree *tree, const StoredFile *file,
                                     Diagnostics *diagnostics) {
  if (!file || !file->object)
    return NULL;
  GitCall call = {tree->top,
                  GIT_ARGUMENTS("cat-file", "--filters", "--path", file->path, file->object)};
  GitResult result = git_step(arena, call, diagnostics);
  return source_new(arena, file->path, result.output, result.length);
}

StoredFile *objects_store(Arena *arena, const WorkTree *tree, const Source *text, const char *mode,
                          Diagnostics *diagnostics) {
  GitCall call = {tree->top, GIT_ARGUMENTS("hash-object", "-w", "--stdin", "--path", text->path),
                  .input = text->text, .input_length = text->length};
  char *object = g_strchomp(arena_printf(arena, "%s", git_step(arena, call, diagnostics).output));
  StoredFile file = objects_file(text->path, mode ? mode : "100644", object);
  return arena_copy(arena, &file, sizeof file);
}
