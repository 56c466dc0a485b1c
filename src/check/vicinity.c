#include "check/vicinity.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "check/swaps.h"
#include "repo/git.h"
#include "td-sema/cmake.h"

static bool is_no_cxx_test(const char *path) {
  return roots_depend_on(path) && (language_of(path) != LANGUAGE_CXX || !path_is_test_input(path));
}

// False if the file is in no target's folder.
static bool add_target(const LinkConventions *conventions, const char *path, GPtrArray *folders) {
  const char *parent = path_join("", conventions->targets_folder);
  const char *folder = path_folder(path);
  while (*folder && !path_ends_with(path_folder(folder), parent))
    folder = path_folder(folder);
  if (*folder)
    list_add_once(folders, folder);
  return *folder;
}

static void add_literal(Arena *arena, const char *folder, const char *name, GPtrArray *patterns) {
  const char *path = path_join(folder, name);
  list_add_once(patterns, intern_string(arena_printf(arena, ":(literal)%s", *path ? path : ".")));
}

// A folder comes with the public headers of the projects that it lies in.
static void add_folder(Arena *arena, const WorkTree *tree, const char *folder,
                       GPtrArray *patterns) {
  add_literal(arena, folder, "", patterns);
  while (*folder) {
    folder = path_folder(folder);
    if (g_file_test(worktree_locate(tree, path_join(folder, "include")), G_FILE_TEST_IS_DIR))
      add_literal(arena, folder, "include", patterns);
  }
}

// Unit tests may include a target's headers by relative paths. Others must tell the build.
static GPtrArray *patterns_around(Arena *arena, const WorkTree *tree,
                                  const LinkConventions *conventions, const GPtrArray *targets,
                                  Diagnostics *diagnostics) {
  GPtrArray *patterns = arena_list(arena);
  g_ptr_array_add(patterns, "*" CMAKE_FILE);
  GitCall listing = {tree->top, GIT_ARGUMENTS("ls-files", "-z"), .patterns = patterns};
  const GPtrArray *lists = git_records(arena, listing, diagnostics);
  g_ptr_array_add(patterns, "*.td");
  const char *parent = path_join("", conventions->targets_folder);
  const char *mark = arena_printf(arena, "%s/", path_base(parent));
  GString *inclusion = arena_string(arena);
  g_string_printf(inclusion, "\\Q%s\\E(\\$", mark);
  EACH(const char, folder, targets) {
    add_folder(arena, tree, folder, patterns);
    EACH(const char, user, conventions->target_users)
      add_literal(arena, path_strip(path_folder(folder), parent), user, patterns);
    g_string_append_printf(inclusion, "|\\Q%s\\E\\b", path_base(folder));
  }
  g_string_append_c(inclusion, ')');
  EACH(const char, path, lists) {
    g_autoptr(Arena) scratch = arena_new();
    const Source *file = source_load(scratch, worktree_locate(tree, path), path, NULL);
    EACH(const CmakeCall, call, cmake_calls(scratch, file, mark, NULL))
      if (strstr(call->command, "includ") && pattern_matches(inclusion->str, call->arguments))
        add_folder(arena, tree, path_folder(path), patterns);
  }
  return patterns;
}

Vicinity vicinity_of(Arena *arena, const WorkTree *tree, const LinkConventions *conventions,
                     const SuspectChange *change, Diagnostics *diagnostics) {
  if (!change)
    return (Vicinity){NULL, roots_depend_on};
  GPtrArray *targets = arena_list(arena);
  bool is_within = true;
  EACH(const FileDelta, file, change->offends_rules ? change->delta->files : NULL) {
    if (roots_depend_on(file->path) && !is_no_cxx_test(file->path))
      return (Vicinity){NULL, roots_depend_on};
    is_within &= add_target(conventions, file->path, targets);
  }
  EACH(const Vanished, vanished, change->vanished)
    is_within = is_within && add_target(conventions, vanished->place.source->path, targets);
  EACH(const FileDelta, file, change->edited)
    is_within = is_within && add_target(conventions, file->path, targets);
  EACH(const FileDelta, file, change->delta->files)
    if (delta_deletes_header(file))
      is_within = is_within && add_target(conventions, file->path, targets);
  EACH(const Swap, swap, change->swaps)
    is_within = is_within && add_target(conventions, swap->after.source->path, targets);
  if (!is_within)
    return (Vicinity){NULL, is_no_cxx_test};
  // Whether a rule concerns the tree may show in any root.
  return (Vicinity){patterns_around(arena, tree, conventions, targets, diagnostics), is_no_cxx_test,
                    change->offends_rules ? NULL : targets};
}

Vicinity vicinity_of_swaps(Arena *arena, const LinkConventions *conventions,
                           const GPtrArray *swaps) {
  GPtrArray *folders = arena_list(arena);
  EACH(const Swap, swap, swaps)
    if (!add_target(conventions, swap->after.source->path, folders))
      list_add_once(folders, path_folder(swap->after.source->path));
  GPtrArray *patterns = arena_list(arena);
  g_ptr_array_add(patterns, ":(glob)**/include/**");
  EACH(const char, folder, folders)
    add_literal(arena, folder, "", patterns);
  return (Vicinity){patterns, is_no_cxx_test};
}
