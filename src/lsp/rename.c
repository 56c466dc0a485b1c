#include "ide/rename.h"
#include "lsp/handlers.h"
#include "print/json.h"
#include "print/text.h"

static Place word_at(Call *call) {
  Place position = call_position(call);
  return position.source ? ide_renamable(&call->question, position) : NOWHERE;
}

json_t *handle_prepare_rename(Call *call) {
  Place word = word_at(call);
  return word.source ? json_pack("{soso}", "range", range_json(call->positions, word),
                                 "placeholder", json_of_text(place_copy(call->arena, word)))
                     : NULL;
}

// Clients may show only the first line of an error.
static void stop_on_doubts(const Call *call, const Migration *migration) {
  Diagnostics *diagnostics = request_diagnostics(call->question.request);
  unsigned unresolved = findings_count(migration->findings, FINDING_UNRESOLVED);
  bool has_gap = false;
  EACH(const Diagnostic, diagnostic, diagnostics->items)
    has_gap |= diagnostic->is_gap;
  if (!unresolved && !has_gap)
    return;
  if (has_gap)
    diag_refuse(diagnostics, NOWHERE, STOPPED_BY_GAP, unresolved);
  else
    diag_refuse(diagnostics, NOWHERE, STOPPED, unresolved);
  GPtrArray *items = diagnostics->items;
  g_ptr_array_insert(items, 0, g_ptr_array_steal_index(items, items->len - 1));
  EACH(const Finding, finding, migration->findings)
    if (finding->kind == FINDING_UNRESOLVED)
      print_unresolved(finding, diagnostics);
  diag_note(diagnostics, NOWHERE, RENAME_IN_TERMINAL);
}

static json_t *changes_of(const Call *call, const Plan *plan) {
  json_t *changes = json_object();
  EACH(const Source, source, plan_sources(plan)) {
    json_t *edits = json_array();
    EACH(const Edit, edit, plan_edits(plan, source)) {
      if (!g_utf8_validate(edit->text, -1, NULL))
        diag_refuse(request_diagnostics(call->question.request), edit->place, EDIT_IS_NO_UTF8);
      json_array_append_new(edits, call_edit(call, edit->place, edit->text));
    }
    json_object_set_new(changes, call_uri(call, source->path), edits);
  }
  return changes;
}

json_t *handle_rename(Call *call) {
  Diagnostics *diagnostics = request_diagnostics(call->question.request);
  const char *name = json_string_value(json_object_get(call->params, "newName"));
  Place word = word_at(call);
  if (!name || !*name)
    call->misuse = "the new name is missing";
  else if (!word.source)
    diag_refuse(diagnostics, NOWHERE, NOTHING_TO_RENAME);
  const Migration *migration =
      word.source && !call->misuse ? ide_rename(&call->question, word, name) : NULL;
  if (!migration)
    return NULL;
  stop_on_doubts(call, migration);
  // Without versions, the client could not tell.
  if (!call->client.has_versioned_edits && g_atomic_int_get(&call->is_outdated))
    diag_refuse(diagnostics, NOWHERE, EDITED_MEANWHILE);
  if (diagnostics->worst == SEVERITY_WARNING)
    rpc_show(RPC_SHOW_WARNING, session_describe(diagnostics));
  return call_workspace_edit(call, changes_of(call, migration->renames));
}
