#include "base/words.h"
#include "cli/deliver.h"
#include "cli/rule-files.h"
#include "fork/carry.h"
#include "infer/infer.h"
#include "print/json.h"
#include "print/text.h"
#include "repo/history.h"
#include "write/replay.h"

#include <stdio.h>
#include <string.h>

typedef struct {
  char **rules;
  gboolean is_dry;
} RebaseOptions;

static GHashTable *words_of(Arena *arena, const Branch *branch) {
  GHashTable *words = arena_table(arena);
  GHashTable *seen = arena_table(arena);
  EACH(const Version, version, branch->versions)
    EACH(const char, path, branch->paths) {
      Source *source = g_hash_table_lookup(version->files, path);
      if (source && g_hash_table_add(seen, source))
        words_add_all(words, source);
    }
  return words;
}

static GPtrArray *infer_rules(Invocation *invocation, const Branch *branch, Workspace *workspace) {
  Arena *arena = invocation->arena;
  const GPtrArray *commits = history_between(arena, branch->tree, branch_base(branch)->commit,
                                             branch->upstream, invocation->diagnostics);
  Inference inference =
      infer(workspace, invocation->request, commits, &(Interest){words_of(arena, branch)});
  GPtrArray *rules = arena_list(arena);
  if (!inference.rule)
    return rules;
  g_ptr_array_add(rules, inference.rule);
  deliver_inferred(invocation, inference.rule, commits->len - 1);
  return rules;
}

static void report_picks(Invocation *invocation, const GPtrArray *picks, bool is_dry) {
  json_t *entries = json_array();
  GString *output = arena_string(invocation->arena);
  unsigned conflicts = 0;
  EACH(const Pick, pick, picks) {
    json_t *entry = json_pack("{ssso}", "commit", pick->original, "subject",
                              json_of_text(strchr(pick->description, ' ') + 1));
    json_array_append_new(entries, entry);
    if (!is_dry)
      continue;
    json_object_set_new(entry, "conflicts", json_of_texts(pick->conflicts));
    conflicts += pick->conflicts->len > 0;
    g_string_append_printf(output, "%-10s%s", pick->conflicts->len ? "conflict" : "applies",
                           pick->description);
    EACH(const char, path, pick->conflicts)
      g_string_append_printf(output, "\n            %s", path);
    g_string_append_c(output, '\n');
  }
  json_object_set_new(invocation->report, "commits", entries);
  print_plain(stdout, "%s", invocation->as_json ? "" : output->str);
  if (conflicts)
    diag_refuse(invocation->diagnostics, NOWHERE, WOULD_CONFLICT, conflicts,
                print_count(invocation->arena, picks->len, "commit"));
}

static void rebase(Invocation *invocation, const RebaseOptions *options) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  Settings settings;
  invocation->writes = !options->is_dry;
  invocation->is_rebase = true;
  const WorkTree *tree = command_find_tree(invocation, &settings);
  const GPtrArray *rules =
      tree && options->rules ? rule_files_load(invocation, tree, &settings, options->rules) : NULL;
  const Branch *branch = tree && !diagnostics_failed(diagnostics)
                             ? branch_open(arena, tree, *invocation->operands, diagnostics)
                             : NULL;
  if (!branch)
    return;
  if (!strcmp(branch_base(branch)->commit, branch->upstream)) {
    diag_note(diagnostics, NOWHERE, BRANCH_IS_CURRENT, *invocation->operands);
    report_picks(invocation, NULL, false);
    return;
  }
  Workspace *workspace = workspace_open(invocation->process, tree, &settings, WORKSPACE_BUDGET);
  if (!rules && branch->paths->len)
    rules = infer_rules(invocation, branch, workspace);
  if (diagnostics_failed(diagnostics))
    return;
  MigratedBranch migrated =
      migrate_branch(workspace, invocation->request, branch, rules, !invocation->skips_proof);
  if (diagnostics_failed(diagnostics))
    diag_note(diagnostics, NOWHERE, MEND_BRANCH);

  json_object_set_new(invocation->report, "evaluated", json_integer(migrated.migrations));
  if (!command_is_certain(invocation, migrated.findings))
    return;
  const GPtrArray *picks =
      (options->is_dry ? picks_try : picks_prepare)(arena, branch, migrated.results, diagnostics);
  if (diagnostics_failed(diagnostics))
    return;
  report_picks(invocation, picks, options->is_dry);
  if (!options->is_dry)
    replay_run(arena,
               &(RebaseJournal){tree, branch->name, branch_tip(branch)->commit,
                                intern_string(branch->upstream), picks},
               diagnostics);
  g_string_append_printf(
      invocation->summary, "%s %s; on the branch's own lines %s, %s\n",
      print_count(arena, picks->len, "commit"), options->is_dry ? "would apply" : "replayed",
      print_count(arena, findings_count(migrated.findings, FINDING_EDIT), "edit"),
      print_tally(arena, migrated.findings));
}

static void run(Invocation *invocation, char **arguments) {
  RebaseOptions options = {0};
  const GOptionEntry entries[] = {
      {"rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.rules,
       "Migrate by this rule file instead of inferring one; may be repeated", "FILE"},
      {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &options.is_dry, "Only say which commits would apply",
       NULL},
      {"partial", 0, 0, G_OPTION_ARG_NONE, &invocation->is_partial,
       "Go on even if places on the branch's lines are unresolved", NULL},
      {"no-proof", 0, 0, G_OPTION_ARG_NONE, &invocation->skips_proof,
       "Do not evaluate the migrated tip", NULL},
      {0}};
  if (command_parse(invocation, &command_rebase, arguments, WITH_REPORT, entries) &&
      invocation->operands[1])
    command_misuse(invocation, &command_rebase,
                   "give one upstream; the current branch is the one that moves");
  rebase(invocation, &options);
  g_strfreev(options.rules);
}

const Command command_rebase = {
    "rebase",
    "UPSTREAM",
    "Carry the current branch onto UPSTREAM, across its renames.\n"
    "A conflict stops as in 'git rebase', in the new names.",
    "  tdrefactor rebase upstream/main --dry-run\n"
    "  tdrefactor rebase upstream/main --rules rules/amdgpu-gfx-predicates.yaml\n",
    run,
};
