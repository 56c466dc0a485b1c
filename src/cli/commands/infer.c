#include "infer/infer.h"
#include "cli/deliver.h"
#include "infer/residue.h"
#include "print/json.h"
#include "print/text.h"
#include "repo/history.h"

enum { MOST_LISTED = 20 };

static const struct {
  const char *key, *text;
} leftover_kinds[] = {[LEFTOVER_WORK] = {"other", "not explained"},
                      [LEFTOVER_WORDING] = {"wording", "differs in comments or layout"},
                      [LEFTOVER_EXCESS] = {"excess", "edited by the rule, left by the commit"}};

static void report_rejections(Invocation *invocation, const GPtrArray *rejections) {
  EACH(const Rejection, rejection, rejections) {
    const Step *step = rejection->proposal->step;
    diag_note(invocation->diagnostics, rejection->proposal->place, STEP_NOT_INFERRED, step->name,
              step->text, rejection->reason);
  }
}

static void report_residue(Invocation *invocation, const Rule *rule, Residue residue) {
  Arena *arena = invocation->arena;
  GString *summary = invocation->summary;
  json_t *remaining = json_array();
  unsigned counts[G_N_ELEMENTS(leftover_kinds)] = {0};
  unsigned listed = 0;
  EACH(const Leftover, leftover, residue.leftovers) {
    Place place = leftover->place;
    json_t *entry = json_of_place(place);
    json_object_update_new(entry,
                           json_pack("{sssisi}", "kind", leftover_kinds[leftover->kind].key,
                                     "removed", leftover->removed, "added", leftover->added));
    json_array_append_new(remaining, entry);
    if (counts[leftover->kind]++ >= MOST_LISTED && !invocation->is_verbose)
      continue;
    listed++;
    g_string_append_printf(summary, "%s:%u: %s (-%u +%u): %s\n", place.source->path,
                           place_line(place), leftover_kinds[leftover->kind].text,
                           leftover->removed, leftover->added, print_excerpt(arena, place));
  }
  if (listed < residue.leftovers->len)
    g_string_append_printf(summary, "and %u more; -v lists all\n", residue.leftovers->len - listed);
  g_string_append_printf(summary,
                         "%s: %u of %s explained; left over: %u other work, %u comments or layout, "
                         "%u edited only by the rule\n",
                         print_count(arena, rule->steps->len, "step"), residue.explained,
                         print_count(arena, residue.hunks, "hunk"), counts[LEFTOVER_WORK],
                         counts[LEFTOVER_WORDING], counts[LEFTOVER_EXCESS]);
  json_object_update_new(invocation->report,
                         json_pack("{sisiso}", "hunks", residue.hunks, "explained",
                                   residue.explained, "remaining", remaining));
}

static void run(Invocation *invocation, char **arguments) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  if (command_parse(invocation, &command_infer, arguments, WITH_REPORT, NULL) &&
      invocation->operands[1])
    command_misuse(invocation, &command_infer, "give one commit, or one range such as 'A..B'");
  Workspace *workspace = command_workspace(invocation);
  const GPtrArray *commits = workspace ? history_of_range(arena, workspace_tree(workspace),
                                                          *invocation->operands, diagnostics)
                                       : NULL;
  if (!commits || diagnostics_failed(diagnostics))
    return;
  Inference inference = infer(workspace, invocation->request, commits, NULL);
  if (!inference.rule)
    return;
  report_rejections(invocation, inference.choice.rejections);
  report_residue(invocation, inference.rule,
                 residue_of(arena, inference.pairs, inference.choice.migration));
  if (command_passes(invocation))
    deliver_rule(invocation, inference.rule);
}

const Command command_infer = {
    "infer",
    "REV[..REV]",
    "Print the rule file that explains the renames of a commit or a range.\n"
    "Standard error says how much that explains, and which hunks remain.",
    "  tdrefactor infer 175a34b53ee > fpround.yaml\n"
    "  tdrefactor infer HEAD..upstream/main > upstream.yaml\n",
    run,
};
