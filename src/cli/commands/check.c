#include "base/paths.h"
#include "check/fix.h"
#include "cli/print-problems.h"
#include "cli/rule-files.h"
#include "print/text.h"

typedef struct {
  char *since, *format;
  char **rules;
  gboolean is_staged, fixes;
} CheckOptions;

static bool is_format(const CheckOptions *options, const char *name) {
  return !g_strcmp0(options->format, name);
}

static void check_options(Invocation *invocation, const CheckOptions *options) {
  if (options->is_staged && options->since)
    command_misuse(invocation, &command_check, "--staged excludes --since");
  else if (options->format && invocation->as_json)
    command_misuse(invocation, &command_check, "--json excludes --format");
  else if (options->format && !is_format(options, "sarif") && !is_format(options, "github") &&
           !is_format(options, "text"))
    command_misuse(invocation, &command_check, "--format takes 'text', 'sarif' or 'github'");
}

static void advise(const GPtrArray *problems, const CheckOptions *options,
                   Diagnostics *diagnostics) {
  unsigned left = 0;
  unsigned certain = 0;
  EACH(const Problem, problem, problems) {
    left += !problem->is_fixed;
    certain += !problem->is_fixed && problem->fix;
  }
  if (certain && options->fixes)
    diag_note(diagnostics, NOWHERE, FIX_LEAVES_LINE);
  else if (certain)
    diag_note(diagnostics, NOWHERE, FIX_IS_AVAILABLE,
              options->is_staged ? " --staged"
              : options->since   ? arena_printf(diagnostics->arena, " --since %s", options->since)
                                 : "",
              certain, print_count(diagnostics->arena, left, "finding"));
  if (left)
    diag_note(diagnostics, NOWHERE, HOW_TO_IGNORE);
}

static bool has_test_folder(const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *inner = g_build_filename(folder, name, NULL);
    if (!strcmp(name, "test") ||
        (!g_file_test(inner, G_FILE_TEST_IS_SYMLINK) && has_test_folder(inner)))
      return true;
  }
  return false;
}

// Nothing in a target's folder depends on a test.
static bool needs_tests(const CheckQuery *query) {
  EACH(const char, path, query->paths)
    if (!conventions_target_of(&query->settings.links->conventions, path) ||
        path_is_test_input(path) || has_test_folder(worktree_locate(query->tree, path)))
      return true;
  return query->paths->len == 0 || query->is_staged || query->since;
}

// NULL if the check could not be made.
static GPtrArray *find_problems(Invocation *invocation, const CheckOptions *options) {
  Diagnostics *diagnostics = invocation->diagnostics;
  CheckQuery query = {.is_staged = options->is_staged, .since = options->since};
  invocation->writes = options->fixes;
  invocation->is_terse = true;
  query.tree = command_find_tree(invocation, &query.settings);
  if (!query.tree)
    return NULL;
  if (query.is_staged && !query.tree->is_git)
    diag_invalid(diagnostics, NOWHERE, NO_INDEX, query.tree->top);
  query.paths = command_paths(invocation, query.tree, !query.is_staged && !query.since);
  query.rules = rule_files_load(invocation, query.tree, &query.settings, options->rules);
  WorkTree *tree = arena_copy(invocation->arena, query.tree, sizeof *tree);
  tree->skips_tests = !needs_tests(&query);
  query.tree = tree;
  GPtrArray *problems = diagnostics_failed(diagnostics) ? NULL : check(invocation->request, &query);
  if (diagnostics_failed(diagnostics))
    return NULL;
  if (options->fixes)
    fix_problems(invocation->arena, &query, problems, diagnostics);
  return problems;
}

static void run_with(Invocation *invocation, const CheckOptions *options) {
  check_options(invocation, options);
  const GPtrArray *problems = find_problems(invocation, options);
  print_problems(problems, invocation->diagnostics);
  advise(problems, options, invocation->diagnostics);
  json_object_set_new(invocation->report, "findings", json_of_problems(problems));
  if (is_format(options, "sarif"))
    print_sarif(problems, problems != NULL);
  if (is_format(options, "github"))
    print_github(invocation->arena, problems);
  command_passes(invocation);
}

static void run(Invocation *invocation, char **arguments) {
  CheckOptions options = {0};
  const GOptionEntry entries[] = {
      {"staged", 0, 0, G_OPTION_ARG_NONE, &options.is_staged, "Judge what the index introduces",
       NULL},
      {"since", 0, 0, G_OPTION_ARG_FILENAME, &options.since,
       "Judge what the commits since REV introduce", "REV"},
      {"rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.rules,
       "Take the retired names from these rules", "FILE_OR_DIR"},
      {"fix", 0, 0, G_OPTION_ARG_NONE, &options.fixes, "Apply the fixes that are certain", NULL},
      {"format", 0, 0, G_OPTION_ARG_FILENAME, &options.format,
       "Also print the findings as 'sarif' or for 'github'", "FORMAT"},
      {0}};
  if (command_parse(invocation, &command_check, arguments, WITH_REPORT | WITHOUT_OPERANDS, entries))
    run_with(invocation, &options);
  g_free(options.since);
  g_free(options.format);
  g_strfreev(options.rules);
}

const Command command_check = {
    "check",
    "[--staged | --since REV] [PATH...]",
    "Flag stale names: retired ones, half-done renames and broken links.",
    "  tdrefactor check --staged --fix\n"
    "  tdrefactor check --since origin/main --format github\n"
    "  tdrefactor check --rules rules/ llvm/lib/Target/AMDGPU\n",
    run,
};
