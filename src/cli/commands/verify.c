#include "base/paths.h"
#include "cli/rule-files.h"
#include "cli/verification.h"
#include "print/text.h"
#include "repo/revision.h"
#include "verify/orders.h"
#include "verify/verdict.h"

#include <stdio.h>

void verification_run(Invocation *invocation, RootChoice choice, const GPtrArray *rules,
                      const GPtrArray *findings, GString *output) {
  VerifyRequest request = {choice, rules, (unsigned)invocation->timeout, invocation->is_quick,
                           invocation->is_nfc};
  Verification verification = verify(invocation->arena, &request, invocation->diagnostics);
  verdict_give(&verification, &request, invocation->is_verbose, invocation->diagnostics);
  if (invocation->is_nfc)
    orders_judge(findings, invocation->diagnostics);
  if (verification.roots->len == 0 && invocation->is_strict &&
      !diagnostics_failed(invocation->diagnostics))
    diag_warn(invocation->diagnostics, NOWHERE, NOTHING_VERIFIED);
  command_passes(invocation);
  print_verification(invocation, &verification, output);
  if (invocation->as_json)
    json_add_verification(invocation, &verification);
}

typedef struct {
  char *base;
  char **rules, **roots;
  gboolean is_all;
} VerifyOptions;

static void run_with(Invocation *invocation, const VerifyOptions *options) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  if (invocation->operands && !options->roots)
    command_misuse(invocation, &command_verify, "a root follows --root, and a revision --base");
  else if (options->is_all && options->roots)
    command_misuse(invocation, &command_verify, "--all excludes --root");
  const GPtrArray *rules = rule_files_named(invocation, options->rules);
  Settings settings;
  const WorkTree *found = command_find_tree(invocation, &settings);
  if (!found)
    return;
  char **lists[] = {options->roots, invocation->operands};
  WorkTree *tree = ARENA_NEW(arena, WorkTree);
  *tree = *found;
  tree->skips_tests = !options->is_all;
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (char **name = lists[i]; name && *name; name++)
      tree->skips_tests &= !path_is_test_input(path_join(tree->prefix, *name));
  EACH(const char, root, settings.roots)
    tree->skips_tests &= !path_is_test_input(root);
  Workspace *workspace = workspace_open(invocation->process, tree, &settings, WORKSPACE_BUDGET);
  Snapshot *disk = workspace_snapshot(workspace, invocation->request);
  GPtrArray *roots = arena_list(arena);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (char **name = lists[i]; name && *name; name++)
      command_add_root(invocation, disk, *name, roots);
  Snapshot *base = diagnostics_failed(diagnostics)
                       ? NULL
                       : revision_snapshot(arena, disk, options->base ? options->base : "HEAD",
                                           roots_depend_on, diagnostics);
  if (!base)
    return;
  Program *program =
      invocation->is_nfc && rules->len ? program_open(workspace, invocation->request, base) : NULL;
  const GPtrArray *findings = program ? orders_plan(program, rules) : NULL;
  GString *output = arena_string(arena);
  verification_run(invocation, (RootChoice){{base, disk}, &settings, roots, options->is_all}, rules,
                   findings, output);
  if (!invocation->as_json)
    print_plain(stdout, "%s", output->str);
}

static void run(Invocation *invocation, char **arguments) {
  VerifyOptions options = {0};
  const GOptionEntry entries[] = {
      {"base", 0, 0, G_OPTION_ARG_FILENAME, &options.base, "Compare with REV, not with HEAD",
       "REV"},
      {"rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.rules,
       "Take the renames of FILE into account", "FILE"},
      {"root", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.roots,
       "Verify these roots, affected or not", "ROOT.td..."},
      {"all", 0, 0, G_OPTION_ARG_NONE, &options.is_all, "Verify every root", NULL},
      {"unbacked", 0, 0, G_OPTION_ARG_NONE, &invocation->lists_unbacked,
       "List the items that have no backing", NULL},
      {0}};
  if (command_parse(invocation, &command_verify, arguments,
                    WITH_REPORT | WITH_TBLGEN | WITHOUT_OPERANDS, entries))
    run_with(invocation, &options);
  g_free(options.base);
  g_strfreev(options.rules);
  g_strfreev(options.roots);
}

const Command command_verify = {
    "verify",
    "[--all | --root ROOT.td...]",
    "Check that regenerated tables still back every intrinsic and pseudo.\n"
    "This runs tblgen on a base revision and on the work tree, for the roots that differ.",
    "  tdrefactor verify --quick\n"
    "  tdrefactor verify --base origin/main --root RISCV/RISCV.td\n"
    "  tdrefactor verify --nfc --rules rules/riscv-scalar-operand.yaml\n",
    run,
};
