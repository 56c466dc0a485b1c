#include "cli/print-proof.h"

#include "print/json.h"
#include "print/text.h"

enum { MOST_LISTED = 8, MOST_ROOTS = 3, MOST_RENAMES = 5 };

static void add_list(Invocation *invocation, json_t *entry, const char *key, const char *label,
                     const GPtrArray *names) {
  json_object_set_new(entry, key, json_of_texts(names));
  if (names->len == 0)
    return;
  GString *summary = invocation->summary;
  guint shown = invocation->is_verbose ? names->len : MIN(names->len, MOST_LISTED);
  g_string_append_printf(summary, "  %s:", label);
  for (guint i = 0; i < shown; i++)
    g_string_append_printf(summary, "%s %s", i ? "," : "", (const char *)names->pdata[i]);
  if (shown < names->len)
    g_string_append_printf(summary, " and %u more", names->len - shown);
  g_string_append_c(summary, '\n');
}

static void print_proof(Invocation *invocation, const Proof *proof) {
  json_t *entry =
      json_pack("{s:o, s:s, s:I}", "root", json_of_text(proof->root), "result",
                proof->is_rename ? "equal" : "changed", "records", (json_int_t)proof->records);
  const char *records = print_count(invocation->arena, proof->records, "record");
  if (proof->is_rename) {
    g_string_append_printf(invocation->summary, "%s: %s equal under the rename\n", proof->root,
                           records);
    add_list(invocation, entry, "respelled_fields", "the renamed text is also in the strings of",
             proof->respelled);
  } else {
    g_string_append_printf(invocation->summary, "%s: %s; %u added, %u removed, %u changed\n",
                           proof->root, records, proof->added->len, proof->removed->len,
                           proof->changed->len);
    add_list(invocation, entry, "added", "added", proof->added);
    add_list(invocation, entry, "removed", "removed", proof->removed);
    add_list(invocation, entry, "changed", "changed", proof->changed);
  }
  if (!json_object_get(invocation->report, "proofs"))
    json_object_set_new(invocation->report, "proofs", json_array());
  json_array_append_new(json_object_get(invocation->report, "proofs"), entry);
}

void print_proofs(Invocation *invocation, const GPtrArray *proofs) {
  GString *summary = invocation->summary;
  size_t start = summary->len;
  unsigned roots = 0;
  unsigned records = 0;
  EACH(const Proof, proof, proofs) {
    if (!proof->is_rename)
      continue;
    print_proof(invocation, proof);
    roots++;
    records += proof->records;
  }
  if (roots > MOST_ROOTS && !invocation->is_verbose)
    g_string_append_printf(g_string_truncate(summary, start),
                           "%u roots: %u records equal under the rename\n", roots, records);
  EACH(const Proof, proof, proofs)
    if (!proof->is_rename)
      print_proof(invocation, proof);
}

static void print_followers(Invocation *invocation, const Migration *migration) {
  Arena *arena = invocation->arena;
  GHashTable *by_link = arena_table(arena);
  EACH(Finding, finding, migration->findings)
    if (finding->kind == FINDING_EDIT && finding->link)
      g_ptr_array_add(table_list(arena, by_link, intern_string(finding->link)), finding);
  const GPtrArray *links = table_keys(arena, by_link);
  GString *summary = invocation->summary;
  guint shown = invocation->is_verbose ? links->len : MIN(links->len, MOST_LISTED);
  for (guint i = 0; i < shown; i++)
    g_string_append_printf(summary, "%s %s (%u)",
                           i ? "," : "Links followed:", (const char *)links->pdata[i],
                           table_list(arena, by_link, links->pdata[i])->len);
  if (shown < links->len)
    g_string_append_printf(summary, " and %u more", links->len - shown);
  g_string_append(summary, links->len ? "\n" : "");
}

void print_renames(Invocation *invocation, const Migration *migration) {
  g_autoptr(GHashTable) active = g_hash_table_new(NULL, NULL);
  EACH(const Finding, finding, migration->findings)
    if (finding->kind == FINDING_EDIT)
      g_hash_table_add(active, GUINT_TO_POINTER(finding->step));
  unsigned count = 0;
  EACH(const Step, step, migration->rule->steps) {
    if (!step_is_rename(step) || !g_hash_table_contains(active, GUINT_TO_POINTER(step->number)) ||
        (count++ >= MOST_RENAMES && !invocation->is_verbose))
      continue;
    const char *kind = step->kind == STEP_RENAME ? kind_name(step->selector.kind) : "string";
    g_string_append_printf(invocation->summary, "Renamed %s%s'%s' to '%s'\n", kind ? kind : "",
                           kind ? " " : "", step->name, step->text);
  }
  if (count > MOST_RENAMES && !invocation->is_verbose)
    g_string_append_printf(invocation->summary, "Renamed %u more\n", count - MOST_RENAMES);
  print_followers(invocation, migration);
}
