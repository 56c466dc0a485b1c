#include "base/patterns.h"
#include "cli/rule-files.h"
#include "lsp/server.h"
#include "repo/library.h"

#include <stdlib.h>

static GPtrArray *load_rules(const WorkTree *tree, const Settings *settings,
                             Diagnostics *diagnostics) {
  return rule_files_load(&(Invocation){.arena = diagnostics->arena, .diagnostics = diagnostics},
                         tree, settings, NULL);
}

// An editor may name a build before it exists.
static const char *absolute(const char *path) {
  char real[PATH_MAX];
  g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : NULL;
  return intern_string(whole && realpath(whole, real) ? real : whole);
}

// LLVM's programs take a long option with one dash too.
static char **with_two_dashes(Arena *arena, char **arguments) {
  GPtrArray *words = arena_list(arena);
  for (; *arguments; arguments++)
    g_ptr_array_add(words,
                    pattern_replace(arena, "\\A(-(tablegen-|log=|pretty))", *arguments, "-\\1"));
  g_ptr_array_add(words, NULL);
  return (char **)words->pdata;
}

static void run(Invocation *invocation, char **arguments) {
  g_autofree char *database = NULL;
  g_autofree char *ignored_value = NULL;
  g_auto(GStrv) extra_folders = NULL;
  gboolean ignored = false;
  const GOptionEntry entries[] = {
      {"tablegen-compilation-database", 0, 0, G_OPTION_ARG_FILENAME, &database,
       "Take roots and their includes from this tablegen_compile_commands.yml", "FILE"},
      {"tablegen-extra-dir", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &extra_folders, "The same as -I",
       "DIR"},
      // Plug-ins pass these to other servers.
      {"stdio", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &ignored},
      {"pretty", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &ignored},
      {"log", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &ignored_value},
      {0}};
  if (!command_parse(invocation, &command_lsp, with_two_dashes(invocation->arena, arguments),
                     WITHOUT_OPERANDS, entries))
    return;
  if (invocation->operands)
    command_misuse(invocation, &command_lsp, "lsp takes no operand");
  GPtrArray *folders = arena_list(invocation->arena);
  char **lists[] = {invocation->folders, extra_folders};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (char **folder = lists[i]; folder && *folder; folder++)
      g_ptr_array_add(folders, (char *)absolute(*folder));
  IdeOptions options = {.folders = folders,
                        .build = absolute(invocation->build),
                        .database = absolute(database),
                        .dialect = command_dialect(invocation),
                        .timeout = (unsigned)invocation->timeout,
                        .load_rules = load_rules};
  if (diagnostics_failed(invocation->diagnostics))
    return;
  invocation->library_starter = library_start_ahead();
  invocation->ends_with_1 = !lsp_serve(&options, TDREFACTOR_VERSION);
}

const Command command_lsp = {
    "lsp",
    "",
    "Serve an editor, by the Language Server Protocol on standard input and output.\n"
    "Under the name tdrefactor-lsp, the program starts with this command.",
    "  tdrefactor lsp\n"
    "  tdrefactor-lsp --tablegen-extra-dir=/usr/lib/llvm-19/include\n",
    run,
};
