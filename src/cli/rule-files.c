#include "cli/rule-files.h"

#include "base/paths.h"
#include "system/system.h"

#include <string.h>

// Beside the program in a build folder, or where an installation puts them. NULL if neither is
// there.
static const char *shipped_folder(void) {
  static const char *const from_program[] = {"shipped-rules", TDREFACTOR_RULES};
  for (size_t i = 0; i < G_N_ELEMENTS(from_program); i++) {
    const char *folder = path_join(path_folder(system_program()), from_program[i]);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
      return folder;
  }
  return NULL;
}

const char *rule_files_find(Arena *arena, const char *name) {
  const char *folder =
      strchr(name, '/') || g_file_test(name, G_FILE_TEST_EXISTS) ? NULL : shipped_folder();
  const char *shipped = folder ? arena_printf(arena, "%s/%s.yaml", folder, name) : NULL;
  return shipped && g_file_test(shipped, G_FILE_TEST_EXISTS) ? shipped : name;
}

static void load(Invocation *invocation, const char *path, GPtrArray *rules) {
  Arena *arena = invocation->arena;
  GPtrArray *files = arena_list(arena);
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  if (!folder)
    g_ptr_array_add(files, (char *)path);
  for (const char *name; folder && (name = g_dir_read_name(folder));)
    if (*name != '.' && (g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml")))
      g_ptr_array_add(files, arena_take(arena, g_build_filename(path, name, NULL)));
  g_ptr_array_sort(files, compare_texts);
  EACH(const char, file, files) {
    Rule *rule = rule_load(arena, file, invocation->diagnostics);
    if (rule)
      g_ptr_array_add(rules, rule);
  }
}

GPtrArray *rule_files_named(Invocation *invocation, char **named) {
  GPtrArray *rules = arena_list(invocation->arena);
  for (char **path = named; path && *path; path++)
    load(invocation, rule_files_find(invocation->arena, *path), rules);
  return rules;
}

GPtrArray *rule_files_load(Invocation *invocation, const WorkTree *tree, const Settings *settings,
                           char **named) {
  GPtrArray *rules = rule_files_named(invocation, named);
  EACH(const char, path, named ? NULL : settings->rules)
    load(invocation, worktree_locate(tree, path), rules);
  const char *shipped = named || settings->rules->len ? NULL : shipped_folder();
  if (shipped)
    load(invocation, shipped, rules);
  return rules;
}
