#include "cli/rule-files.h"
#include "hook/install.h"
#include "system/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// git runs a hook at the top of whichever work tree commits, so paths in the tree lead from there.
static GPtrArray *command_of(Arena *arena, const WorkTree *tree, char **rules) {
  GPtrArray *words = arena_list(arena);
  g_ptr_array_add(words, (char *)system_program());
  g_ptr_array_add(words, "check");
  g_ptr_array_add(words, "--staged");
  for (; rules && *rules; rules++) {
    char *real = arena_own(arena, realpath(rule_files_find(arena, *rules), NULL), free);
    const char *path = worktree_relate(tree, real);
    g_ptr_array_add(words, arena_printf(arena, "--rules=%s", *path ? path : "."));
  }
  return words;
}

static const char *install(Invocation *invocation, const WorkTree *tree, char **rules) {
  Arena *arena = invocation->arena;
  HookInstallation installation =
      hook_install(arena, tree, command_of(arena, tree, rules), invocation->diagnostics);
  if (installation.lines)
    fputs(installation.lines, stdout);
  return installation.path;
}

static void run_with(Invocation *invocation, char **rules) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  bool installs = !strcmp(*invocation->operands, "install");
  if (invocation->operands[1] ||
      (!installs && (rules || strcmp(*invocation->operands, "uninstall") != 0)))
    command_misuse(invocation, &command_hook, "hook takes 'install', or 'uninstall' alone");
  Settings settings;
  invocation->is_terse = true;
  const WorkTree *tree = command_find_tree(invocation, &settings);
  if (tree && installs)
    rule_files_load(invocation, tree, &settings, rules);
  if (!tree || diagnostics_failed(diagnostics))
    return;
  const char *path =
      installs ? install(invocation, tree, rules) : hook_uninstall(arena, tree, diagnostics);
  if (path)
    g_string_printf(invocation->summary, "%s %s\n", installs ? "installed" : "uninstalled",
                    worktree_relate(tree, path));
  else
    g_string_assign(invocation->summary, "the hook is not installed\n");
}

static void run(Invocation *invocation, char **arguments) {
  g_auto(GStrv) rules = NULL;
  const GOptionEntry entries[] = {{"rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rules,
                                   "Have the hook check against these rules", "FILE_OR_DIR"},
                                  {0}};
  if (command_parse(invocation, &command_hook, arguments, 0, entries))
    run_with(invocation, rules);
}

const Command command_hook = {
    "hook",
    "install | uninstall",
    "Install the pre-commit hook that runs 'check --staged', or take it back.",
    "  tdrefactor hook install --rules rules/\n"
    "  tdrefactor hook uninstall\n",
    run,
};
