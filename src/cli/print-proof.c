#include "cli/print-proof.h"

#include "cli/print-json.h"
#include "cli/print-text.h"

enum { MOST_LISTED = 8 };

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

void print_proof(Invocation *invocation, const Proof *proof) {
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
