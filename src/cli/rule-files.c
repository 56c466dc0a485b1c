#include "cli/rule-files.h"

#include "base/paths.h"

const char *rule_files_program(Arena *arena) {
  return arena_take(arena, g_file_read_link("/proc/self/exe", NULL));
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

GPtrArray *rule_files_load(Invocation *invocation, const WorkTree *tree, const Settings *settings,
                           char **named) {
  static const char *const installed[] = {"shipped-rules", TDREFACTOR_RULES};
  GPtrArray *rules = arena_list(invocation->arena);
  for (char **path = named; path && *path; path++)
    load(invocation, *path, rules);
  EACH(const char, path, named ? NULL : settings->rules)
    load(invocation, worktree_locate(tree, path), rules);
  for (size_t i = 0; i < G_N_ELEMENTS(installed) && !named && settings->rules->len == 0; i++) {
    const char *folder =
        path_join(path_folder(rule_files_program(invocation->arena)), installed[i]);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
      load(invocation, folder, rules);
  }
  return rules;
}
