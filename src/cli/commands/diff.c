#include "base/paths.h"
#include "cli/rule-files.h"
#include "print/changes.h"
#include "repo/revision.h"
#include "td-sema/cmake.h"

typedef struct {
  char **rules, **roots;
  char *format;
} DiffOptions;

static bool shapes_records(const char *path) {
  return roots_depend_on(path) && language_of(path) != LANGUAGE_CXX;
}

// NULL after an error.
static Program *program_at(Program *disk, const char *revision) {
  Snapshot *snapshot = revision ? revision_snapshot(program_arena(disk), program_snapshot(disk),
                                                    *revision ? revision : "HEAD", shapes_records,
                                                    program_diagnostics(disk))
                                : NULL;
  return snapshot ? program_derive(disk, snapshot) : NULL;
}

// As for git, `A...B` starts where B left A.
static DiffQuery open_range(Program *disk, const char *range) {
  Arena *arena = program_arena(disk);
  const char *dots = strstr(range, "..");
  if (!dots)
    return (DiffQuery){program_at(disk, range), disk};
  const char *first = dots == range ? "HEAD" : arena_strndup(arena, range, (size_t)(dots - range));
  const char *last = dots + 2 + (dots[2] == '.');
  if (dots[2] == '.')
    first = revision_fork_point(arena, snapshot_tree(program_snapshot(disk)), first,
                                *last ? last : "HEAD", program_diagnostics(disk));
  Program *before = program_at(disk, first);
  return (DiffQuery){before, before ? program_at(disk, last) : NULL};
}

static void run_with(Invocation *invocation, const DiffOptions *options) {
  Arena *arena = invocation->arena;
  bool is_markdown = !g_strcmp0(options->format, "markdown");
  if (invocation->operands && invocation->operands[1])
    command_misuse(invocation, &command_diff, "diff takes one revision, or one range");
  else if (options->format && invocation->as_json)
    command_misuse(invocation, &command_diff, "--json excludes --format");
  else if (options->format && !is_markdown && strcmp(options->format, "text") != 0)
    command_misuse(invocation, &command_diff, "--format takes 'text' or 'markdown'");
  GPtrArray *rules = rule_files_named(invocation, options->rules);
  Program *disk = diagnostics_failed(invocation->diagnostics) ? NULL : command_open(invocation);
  DiffQuery query =
      disk ? open_range(disk, invocation->operands ? *invocation->operands : "") : (DiffQuery){0};
  if (!query.before || !query.after)
    return;
  GPtrArray *roots = arena_list(arena);
  for (char **name = options->roots; name && *name; name++)
    command_add_root(invocation, program_snapshot(query.after), *name, roots);
  if (diagnostics_failed(invocation->diagnostics))
    return;
  query.roots = roots;
  query.rules = rules;
  const GPtrArray *groups = diff_trees(query);
  invocation->ends_with_1 = groups->len > 0;
  if (invocation->as_json)
    json_object_set_new(invocation->report, "changes", json_of_changes(groups));
  else if (is_markdown)
    print_changes_as_markdown(arena, groups, invocation->is_verbose);
  else
    print_changes(arena, groups, invocation->is_verbose);
  command_passes(invocation);
}

static void run(Invocation *invocation, char **arguments) {
  DiffOptions options = {0};
  const GOptionEntry entries[] = {{"root", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.roots,
                                   "Compare this root only; may be repeated", "ROOT.td"},
                                  {"rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.rules,
                                   "Fold the renames of FILE away", "FILE"},
                                  {"format", 0, 0, G_OPTION_ARG_FILENAME, &options.format,
                                   "Print 'text', or 'markdown' for a pull request", "FORMAT"},
                                  {0}};
  if (command_parse(invocation, &command_diff, arguments, WITH_REPORT | WITHOUT_OPERANDS, entries))
    run_with(invocation, &options);
  g_free(options.format);
  g_strfreev(options.rules);
  g_strfreev(options.roots);
}

const Command command_diff = {
    "diff",
    "[REV[..REV]]",
    "Show the records that a change adds, removes or alters, field by field.\n"
    "By default it compares the work tree with HEAD. It exits 1 if any record differs.",
    "  tdrefactor diff\n"
    "  tdrefactor diff origin/main...HEAD --format markdown\n"
    "  tdrefactor diff HEAD~ --root RISCV/RISCV.td --rules rename.yaml\n",
    run,
};
