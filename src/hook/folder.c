#include "hook/folder.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "hook/script.h"
#include "repo/git.h"

#include <stdlib.h>
#include <sys/stat.h>

// The end of the path need not exist.
static const char *resolved(const char *path) {
  g_autofree char *real = realpath(path, NULL);
  return real ? intern_string(real) : path_join(resolved(path_folder(path)), path_base(path));
}

// NULL if git has no answer.
static const char *ask_path(Arena *arena, const char *folder, const char *const *arguments,
                            Diagnostics *diagnostics) {
  while (!g_file_test(folder, G_FILE_TEST_IS_DIR))
    folder = path_folder(folder);
  const char *path = git_line(arena, (GitCall){folder, arguments}, diagnostics);
  return path ? resolved(path_join(folder, path)) : NULL;
}

static const char *repository_at(Arena *arena, const char *folder, Diagnostics *diagnostics) {
  return ask_path(arena, folder, GIT_ARGUMENTS("rev-parse", "--git-common-dir"), diagnostics);
}

const HookFolder *hook_folder_find(Arena *arena, const WorkTree *tree, Diagnostics *diagnostics) {
  if (!tree->is_git) {
    diag_invalid(diagnostics, NOWHERE, NOT_IN_GIT, tree->top);
    return NULL;
  }
  // git's answer takes `core.hooksPath` and linked work trees into account.
  HookFolder folder = {
      ask_path(arena, tree->top, GIT_ARGUMENTS("rev-parse", "--git-path", "hooks"), diagnostics),
      repository_at(arena, tree->top, diagnostics)};
  if (!folder.path || !folder.repository)
    return NULL;
  if (!path_is_under(folder.path, folder.repository)) {
    folder.work_tree = ask_path(arena, folder.path, GIT_ARGUMENTS("rev-parse", "--show-toplevel"),
                                diagnostics_new(arena));
    folder.is_outside = !folder.work_tree ||
                        repository_at(arena, folder.work_tree, diagnostics) != folder.repository;
  }
  return arena_copy(arena, &folder, sizeof folder);
}

static const char *from_work_tree(const HookFolder *folder, const char *path) {
  return worktree_relate(&(WorkTree){.top = folder->work_tree}, path);
}

static bool is_tracked(Arena *arena, const HookFolder *folder) {
  GPtrArray *paths = arena_list(arena);
  g_ptr_array_add(paths, (char *)path_join(folder->path, HOOK_NAME));
  GitCall call = {folder->work_tree, GIT_ARGUMENTS("ls-files"), paths};
  return git_run(arena, call, diagnostics_new(arena)).length;
}

static bool is_set_for_all(Arena *arena, const WorkTree *tree) {
  GitCall call = {tree->top, GIT_ARGUMENTS("config", "--show-scope", "core.hooksPath")};
  return pattern_matches("\\A(global|system)\\t",
                         git_run(arena, call, diagnostics_new(arena)).output);
}

const char *hook_folder_objection(Arena *arena, const WorkTree *tree, const HookFolder *folder) {
  const char *shown = worktree_relate(tree, folder->path);
  if (g_file_test(folder->path, G_FILE_TEST_EXISTS) &&
      !g_file_test(folder->path, G_FILE_TEST_IS_DIR))
    return arena_printf(arena, "git runs no hooks, because '%s' is not a folder", shown);
  if (path_is_under(tree->top, folder->path) || path_is_under(folder->repository, folder->path))
    return arena_printf(arena, "the hooks folder '%s' holds the whole repository", folder->path);
  if (folder->is_outside && is_set_for_all(arena, tree))
    return arena_printf(arena, "all your repositories share the hooks in '%s'", shown);
  if (folder->is_outside && folder->work_tree)
    return arena_printf(arena, "the hooks in '%s' belong to another repository", shown);
  if (folder->work_tree && is_tracked(arena, folder))
    return arena_printf(arena, "'%s/" HOOK_NAME "' is tracked, so every clone shares it", shown);
  return NULL;
}

// Our lines of `info/exclude`. All work trees share that file, so each marks its own. The first LF
// ends a last line that had none.
static const char *exclusions(Arena *arena, const HookFolder *folder, Diagnostics *diagnostics) {
  static const char *const names[] = {"/" HOOK_NAME, "/" HOOK_NAME ".legacy", "/" HOOK_EARLIER,
                                      HOOK_COPY "*"};
  const char *owner =
      ask_path(arena, folder->work_tree, GIT_ARGUMENTS("rev-parse", "--git-dir"), diagnostics);
  const char *path =
      pattern_replace(arena, "([][*?\\\\])", from_work_tree(folder, folder->path), "\\\\\\1");
  GString *lines = arena_string(arena);
  g_string_printf(lines, "\n# From 'tdrefactor hook install' in %s\n",
                  owner ? path_base(owner) : "");
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
    g_string_append_printf(lines, "/%s%s\n", path, names[i]);
  return lines->str;
}

static bool set_excluded(Arena *arena, const HookFolder *folder, bool is_excluded,
                         Diagnostics *diagnostics) {
  const char *file = resolved(path_join(folder->repository, "info/exclude"));
  g_autoptr(GError) error = NULL;
  const Source *old = source_load(arena, file, file, NULL);
  const char *lines = exclusions(arena, folder, diagnostics);
  GString *text = g_string_append(arena_string(arena), old ? old->text : "");
  if (is_excluded == (strstr(text->str, lines) != NULL))
    return true;
  if (is_excluded)
    g_string_append(text, lines);
  else
    g_string_replace(text, lines, g_str_has_suffix(text->str, lines) ? "" : "\n", 1);
  g_mkdir_with_parents(path_folder(file), ACCESSPERMS);
  if (!old && g_file_test(file, G_FILE_TEST_EXISTS))
    diag_invalid(diagnostics, NOWHERE, CANNOT_READ_FILE, file);
  else if (!g_file_set_contents(file, text->str, (gssize)text->len, &error))
    diag_invalid(diagnostics, NOWHERE, CANNOT_WRITE, file, error->message);
  return !diagnostics_failed(diagnostics);
}

bool hook_folder_hide(Arena *arena, const HookFolder *folder, const char *hook,
                      Diagnostics *diagnostics) {
  if (!folder->work_tree)
    return true;
  if (!set_excluded(arena, folder, true, diagnostics))
    return false;
  GitCall call = {folder->work_tree, GIT_ARGUMENTS("check-ignore", "--quiet", hook)};
  if (git_run(arena, call, diagnostics).ok)
    return true;
  set_excluded(arena, folder, false, diagnostics);
  diag_refuse(diagnostics, NOWHERE, HOOK_NOT_IGNORED, from_work_tree(folder, hook));
  return false;
}

void hook_folder_reveal(Arena *arena, const HookFolder *folder, Diagnostics *diagnostics) {
  if (folder->work_tree)
    set_excluded(arena, folder, false, diagnostics);
}
