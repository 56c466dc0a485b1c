#include "cli/deliver.h"

#include "cli/committable.h"
#include "cli/print-json.h"
#include "cli/print-proof.h"
#include "cli/print-text.h"
#include "cli/verification.h"
#include "write/write.h"

#include <stdio.h>

static GPtrArray *all_findings(Arena *arena, const GPtrArray *migrations) {
  GPtrArray *findings = arena_list(arena);
  EACH(const Migration, migration, migrations)
    g_ptr_array_extend(findings, migration->findings, NULL, NULL);
  return findings;
}

GPtrArray *deliver_plan(Invocation *invocation, const GPtrArray *rules) {
  Program *program = command_open(invocation);
  if (program && invocation->since)
    program =
        program_for_fork(program, authorship_open(invocation->arena, program_snapshot(program),
                                                  invocation->since, invocation->diagnostics));
  if (!program || diagnostics_failed(invocation->diagnostics))
    return NULL;
  EACH(const Rule, rule, rules)
    migrate_expect(program, rule);
  Snapshot *original = program_snapshot(program);
  GPtrArray *migrations = arena_list(invocation->arena);
  GPtrArray *plain = arena_list(invocation->arena);
  EACH(const Rule, rule, rules) {
    Migration *migration = migrate(program, rule);
    const GPtrArray *proofs = migration && !invocation->skips_proof ? prove(migration) : NULL;
    if (!migration || diagnostics_failed(invocation->diagnostics))
      return NULL;
    EACH(const Proof, proof, proofs)
      print_proof(invocation, proof);
    g_ptr_array_add(migrations, migration);
    g_ptr_array_add(plain, (Rule *)migration->rule);
    program = migration->after;
  }
  GPtrArray *findings = all_findings(invocation->arena, migrations);
  print_findings(findings, invocation->is_verbose, invocation->diagnostics);
  if (invocation->as_json)
    json_add_findings(invocation->report, findings, "edits");
  if (command_passes(invocation) && invocation->verifies)
    verification_run(invocation,
                     (RootChoice){{original, program_snapshot(program)}, program_settings(program)},
                     plain, invocation->summary);
  return diagnostics_failed(invocation->diagnostics) ? NULL : migrations;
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
