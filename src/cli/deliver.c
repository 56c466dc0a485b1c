#include "cli/deliver.h"

#include "cli/committable.h"
#include "cli/print-proof.h"
#include "cli/verification.h"
#include "print/ask.h"
#include "print/json.h"
#include "print/text.h"
#include "refactor/reformat.h"
#include "repo/library.h"
#include "write/write.h"

#include <stdio.h>

static GPtrArray *all_findings(Arena *arena, const GPtrArray *migrations) {
  GPtrArray *findings = arena_list(arena);
  EACH(const Migration, migration, migrations)
    g_ptr_array_extend(findings, migration->findings, NULL, NULL);
  return findings;
}

static Rule *with_decisions(Arena *arena, const Rule *model, GPtrArray *decisions) {
  Rule *rule = rule_with_steps(arena, model, model->steps);
  rule->decisions = arena_list(arena);
  EACH(Decision, decision, model->decisions)
    g_ptr_array_add(rule->decisions, decision);
  g_ptr_array_extend(rule->decisions, decisions, NULL, NULL);
  return rule;
}

// The answers become decisions of the rule, which is planned again, just as it will be unattended.
static Migration *migrate_asking(Invocation *invocation, Program *program, const Rule *rule) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  guint known = diagnostics->items->len;
  Migration *migration = migrate(program, rule);
  GPtrArray *decisions = migration ? ask_decisions(arena, migration) : NULL;
  if (!decisions || decisions->len == 0)
    return migration;
  GString *record = arena_string(arena);
  decisions_format(arena, decisions, record);
  print_plain(stderr, "With these lines, %s runs unattended:\n%s",
              rule->path ? rule->path : "a rule file", record->str);
  // The second plan repeats those of the first, but for the few that are said once.
  GPtrArray *first = arena_list(arena);
  while (diagnostics->items->len > known)
    g_ptr_array_add(first, g_ptr_array_steal_index(diagnostics->items, known));
  migration = migrate(program, with_decisions(arena, rule, decisions));
  GHashTable *said = arena_string_table(arena);
  EACH(const Diagnostic, diagnostic, diagnostics->items)
    g_hash_table_add(said, (char *)diagnostic->message);
  EACH(Diagnostic, diagnostic, first)
    if (!g_hash_table_contains(said, diagnostic->message))
      g_ptr_array_add(diagnostics->items, diagnostic);
  return migration;
}

GPtrArray *deliver_plan(Invocation *invocation, const GPtrArray *rules) {
  invocation->library_starter = library_start_ahead();
  Program *program = command_open(invocation);
  if (program && invocation->since)
    program =
        program_for_fork(program, authorship_open(invocation->arena, program_snapshot(program),
                                                  invocation->since, invocation->diagnostics));
  return program && !diagnostics_failed(invocation->diagnostics)
             ? deliver_plan_in(invocation, program, rules)
             : NULL;
}

GPtrArray *deliver_plan_in(Invocation *invocation, Program *program, const GPtrArray *rules) {
  EACH(const Rule, rule, rules)
    migrate_expect(program, rule);
  GPtrArray *migrations = arena_list(invocation->arena);
  EACH(const Rule, rule, rules) {
    Migration *migration = invocation->is_interactive ? migrate_asking(invocation, program, rule)
                                                      : migrate(program, rule);
    const GPtrArray *proofs = migration && !invocation->skips_proof ? prove(migration) : NULL;
    if (migration && !diagnostics_failed(invocation->diagnostics) &&
        program_settings(program)->reformats)
      migration->after = reformat_change(migration->before, migration->after);
    if (!migration || diagnostics_failed(invocation->diagnostics))
      return NULL;
    print_renames(invocation, migration);
    print_proofs(invocation, proofs);
    g_ptr_array_add(migrations, migration);
    program = migration->after;
  }
  return deliver_accepts(invocation, migrations) ? migrations : NULL;
}

// What only a generator could notice is no doubt if all that they generate is about to be compared.
static void leave_to_generators(Invocation *invocation) {
  bool is_compared = invocation->verifies && invocation->is_nfc && !invocation->is_quick;
  bool is_doubted = false;
  EACH(Diagnostic, diagnostic, invocation->diagnostics->items)
    if (diagnostic->id == MESSAGE_RECORDS_CHANGE_PLACES ||
        diagnostic->id == MESSAGE_GENERATOR_MAY_NOTICE)
      is_doubted = diagnostic->is_gap = !is_compared;
  if (is_doubted)
    diag_note(invocation->diagnostics, NOWHERE, ASK_THE_GENERATORS);
}

bool deliver_accepts(Invocation *invocation, const GPtrArray *migrations) {
  const Migration *first = migrations->pdata[0];
  const Migration *last = migrations->pdata[migrations->len - 1];
  GPtrArray *rules = arena_list(invocation->arena);
  EACH(const Migration, migration, migrations)
    g_ptr_array_add(rules, (Rule *)migration->rule);
  const GPtrArray *findings = all_findings(invocation->arena, migrations);
  leave_to_generators(invocation);
  if (command_is_certain(invocation, findings) && invocation->verifies)
    verification_run(invocation,
                     (RootChoice){{program_snapshot(first->before), program_snapshot(last->after)},
                                  program_settings(last->after)},
                     rules, findings, invocation->summary);
  return !diagnostics_failed(invocation->diagnostics);
}

// A rule that changes nothing gets no commit and no mail.
static GPtrArray *changes_of(Arena *arena, const GPtrArray *migrations) {
  GPtrArray *changes = arena_list(arena);
  EACH(const Migration, migration, migrations) {
    Change *change = ARENA_NEW(arena, Change);
    *change = (Change){program_snapshot(migration->before), program_snapshot(migration->after),
                       migration->rule->title, migration->rule->message};
    if (change_files(arena, change)->len)
      g_ptr_array_add(changes, change);
  }
  return changes;
}

static void print_results(Invocation *invocation, const char *key, const GPtrArray *lines) {
  EACH(const char, line, invocation->as_json ? NULL : lines)
    puts(line);
  json_object_set_new(invocation->report, key, json_of_texts(lines));
}

static GPtrArray *commit(Invocation *invocation, const GPtrArray *migrations) {
  Arena *arena = invocation->arena;
  const GPtrArray *changes = changes_of(arena, migrations);
  const char *head = changes->len ? committable_head(invocation, migrations) : NULL;
  return head ? write_commits(arena, changes, head, invocation->diagnostics) : arena_list(arena);
}

static json_t *json_of_spelled(const GPtrArray *migrations) {
  json_t *all = json_array();
  EACH(const Migration, migration, migrations)
    EACH(const Spelled, name, migration->spelled)
      json_array_append_new(all, json_pack("{sososssb}", "name", json_of_text(name->old), "new",
                                           json_of_text(name->new), "link", name->link, "glued",
                                           name->is_stem));
  return all;
}

void deliver(Invocation *invocation, const GPtrArray *migrations) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  const Migration *first = migrations->pdata[0];
  const Migration *last = migrations->pdata[migrations->len - 1];
  Change whole = {program_snapshot(first->before), program_snapshot(last->after)};
  const GPtrArray *files = change_files(arena, &whole);
  bool prints_patch = !invocation->commits && !invocation->in_place && !invocation->mail_folder;

  if (invocation->as_json) {
    json_t *paths = json_array();
    EACH(const char, path, snapshot_differences(whole.before, whole.after))
      json_array_append_new(paths, json_of_text(path));
    json_object_set_new(invocation->report, "files", paths);
    json_object_set_new(invocation->report, "derived", json_of_spelled(migrations));
    json_add_patch(invocation->report, change_patch(arena, &whole, diagnostics));
  } else if (prints_patch) {
    const GString *patch = change_patch(arena, &whole, diagnostics);
    fwrite(patch->str, 1, diagnostics_failed(diagnostics) ? 0 : patch->len, stdout);
  }
  if (invocation->commits)
    print_results(invocation, "commits", commit(invocation, migrations));
  else if (invocation->mail_folder)
    print_results(
        invocation, "mails",
        change_mail(arena, changes_of(arena, migrations), invocation->mail_folder, diagnostics));
  else if (invocation->in_place)
    write_change(arena, &whole, NULL, diagnostics);

  const GPtrArray *findings = all_findings(arena, migrations);
  g_string_append_printf(invocation->summary, "%s in %s; %s\n",
                         print_count(arena, findings_count(findings, FINDING_EDIT), "edit"),
                         print_count(arena, files->len, "file"), print_tally(arena, findings));
}

void deliver_rule(Invocation *invocation, const Rule *rule) {
  const char *text = rule_format(invocation->arena, rule)->str;
  if (invocation->as_json)
    json_object_set_new(invocation->report, "rules", json_of_text(text));
  else
    fputs(text, stdout);
}

void deliver_inferred(Invocation *invocation, const Rule *rule, unsigned commits) {
  const char *text = rule_format(invocation->arena, rule)->str;
  json_object_set_new(invocation->report, "rules", json_of_text(text));
  print_plain(stderr, "Inferred from %s of upstream:\n%s",
              print_count(invocation->arena, commits, "commit"), text);
}
