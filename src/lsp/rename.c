#include "ide/rename.h"
#include "lsp/handlers.h"
#include "lsp/outcome.h"
#include "print/json.h"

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

static json_t *changes_of(const Call *call, const Plan *plan) {
  json_t *changes = json_object();
  EACH(const Source, source, plan_sources(plan)) {
    json_t *edits = json_array();
    EACH(const Edit, edit, plan_edits(plan, source))
      json_array_append_new(edits, outcome_edit(call, edit->place, edit->text));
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
  outcome_settle(call, migration);
  return call_workspace_edit(call, changes_of(call, migration->renames));
}
