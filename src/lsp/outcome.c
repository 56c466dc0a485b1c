#include "lsp/outcome.h"

#include "lsp/transport.h"
#include "print/text.h"

// Clients may show only the first line of an error.
static void stop_on_doubts(Diagnostics *diagnostics, const GPtrArray *findings) {
  if (!findings_stop(findings, diagnostics))
    return;
  GPtrArray *items = diagnostics->items;
  g_ptr_array_insert(items, 0, g_ptr_array_steal_index(items, items->len - 1));
  EACH(const Finding, finding, findings)
    if (finding->kind == FINDING_UNRESOLVED)
      print_unresolved(finding, diagnostics);
  diag_note(diagnostics, NOWHERE, RENAME_IN_TERMINAL);
}

void outcome_settle(const Call *call, const Migration *migration) {
  Diagnostics *diagnostics = request_diagnostics(call->question.request);
  stop_on_doubts(diagnostics, migration->findings);
  // Without versions, the client could not tell.
  if (!call->client.has_versioned_edits && g_atomic_int_get(&call->is_outdated))
    diag_refuse(diagnostics, NOWHERE, EDITED_MEANWHILE);
  if (diagnostics->worst == SEVERITY_WARNING)
    rpc_show(RPC_SHOW_WARNING, session_describe(diagnostics));
}

json_t *outcome_edit(const Call *call, Place place, const char *text) {
  if (!g_utf8_validate(text, -1, NULL))
    diag_refuse(request_diagnostics(call->question.request), place, EDIT_IS_NO_UTF8);
  return call_edit(call, place, text);
}
