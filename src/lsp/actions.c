// Code actions. A refactoring is only planned and proved once it is picked: the editor sends its
// command back, and is then asked to apply the edit.

#include "ide/actions.h"
#include "ide/rename.h"
#include "lsp/board.h"
#include "lsp/handlers.h"
#include "lsp/outcome.h"
#include "print/json.h"
#include "repo/change.h"
#include "repo/lines.h"

#include <string.h>

// The kinds of the protocol are a hierarchy. Those of `source` are only for who asks.
static bool is_wanted(const Call *call, const char *kind) {
  json_t *only = json_object_get(json_object_get(call->params, "context"), "only");
  for (size_t i = 0; i < json_array_size(only); i++) {
    const char *wanted = json_string_value(json_array_get(only, i));
    if (wanted && g_str_has_prefix(kind, wanted) &&
        (!*wanted || !kind[strlen(wanted)] || kind[strlen(wanted)] == '.'))
      return true;
  }
  return json_array_size(only) == 0 && !g_str_has_prefix(kind, "source");
}

static GPtrArray *actions_at(Call *call) {
  Place range = call_range(call);
  const IdeView *view = range.source && call->client.applies_edits ? call_view(call) : NULL;
  return view ? ide_actions(view, range) : NULL;
}

json_t *handle_code_actions(Call *call) {
  json_t *list = is_wanted(call, "quickfix") ? board_fixes(call) : json_array();
  const char *uri = call_uri(call, call->path);
  EACH(const IdeAction, action, actions_at(call))
    if (is_wanted(call, action->kind) && (!action->makes_file || call->client.makes_files))
      json_array_append_new(list, json_pack("{sosss{sosss[{sos{ssso?}sO}]}}", "title",
                                            json_of_text(action->title), "kind", action->kind,
                                            "command", "title", json_of_text(action->title),
                                            "command", REFACTOR_COMMAND, "arguments", "title",
                                            json_of_text(action->title), "textDocument", "uri", uri,
                                            "version", call_version(call, uri), "range",
                                            json_object_get(call->params, "range")));
  return list;
}

static void add_edit(const Call *call, json_t *edits, Place old, Place new) {
  if (old.length != new.length || memcmp(place_text(old), place_text(new), old.length) != 0)
    json_array_append_new(edits, outcome_edit(call, old, place_copy(call->arena, new)));
}

// Lines that only differ in white space are shared too, and get an edit each.
static json_t *edits_between(const Call *call, const Source *before, const Source *after) {
  json_t *edits = json_array();
  LineMap map = lines_compare(call->arena, before, after);
  uint32_t old = 1;
  uint32_t new = 1;
  for (uint32_t line = 1; line < before->line_count; line++) {
    uint32_t partner = map.new_of_old[line];
    if (!partner)
      continue;
    Place was = lines_place(before, line, line + 1);
    Place is = lines_place(after, partner, partner + 1);
    if (was.length != is.length || memcmp(place_text(was), place_text(is), was.length) != 0)
      continue;
    add_edit(call, edits, lines_place(before, old, line), lines_place(after, new, partner));
    old = line + 1;
    new = partner + 1;
  }
  add_edit(call, edits, lines_place(before, old, before->line_count + 1),
           lines_place(after, new, after->line_count + 1));
  return edits;
}

static json_t *workspace_edit_of(const Call *call, const Migration *migration) {
  json_t *changes = json_object();
  g_autoptr(json_t) creations = json_array();
  EACH(const FileChange, file,
       change_files(call->arena, &(Change){program_snapshot(migration->before),
                                           program_snapshot(migration->after)})) {
    const char *uri = call_uri(call, file->after->path);
    if (!file->before)
      json_array_append_new(creations, json_pack("{ssss}", "kind", "create", "uri", uri));
    json_object_set_new(
        changes, uri,
        edits_between(
            call, file->before ? file->before : source_new(call->arena, file->after->path, "", 0),
            file->after));
  }
  json_t *edit = call_workspace_edit(call, changes);
  for (size_t i = 0; i < json_array_size(creations); i++)
    json_array_insert(json_object_get(edit, "documentChanges"), i, json_array_get(creations, i));
  return edit;
}

static const IdeAction *picked_action(Call *call) {
  const char *title = json_string_value(json_object_get(call->params, "title"));
  json_t *offered = json_object_get(json_object_get(call->params, "textDocument"), "version");
  g_autoptr(json_t) version = call_version(call, call_uri(call, call->path));
  EACH(const IdeAction, action, !version || json_equal(version, offered) ? actions_at(call) : NULL)
    if (!g_strcmp0(action->title, title))
      return action;
  diag_refuse(request_diagnostics(call->question.request), NOWHERE, ACTION_IS_OUTDATED);
  return NULL;
}

json_t *handle_refactoring(Call *call) {
  Diagnostics *diagnostics = request_diagnostics(call->question.request);
  const IdeAction *action = picked_action(call);
  Step *step = action ? step_read(call->arena, action->step, diagnostics) : NULL;
  const Migration *migration =
      diagnostics_failed(diagnostics) ? NULL : ide_run_step(ide_program(&call->question), step);
  if (!action || !migration)
    return NULL;
  outcome_settle(call, migration);
  g_autoptr(json_t) edit = workspace_edit_of(call, migration);
  if (diagnostics_failed(diagnostics) || request_is_cancelled(call->question.request))
    return NULL;
  if (findings_count(migration->findings, FINDING_EDIT))
    rpc_ask("workspace/applyEdit",
            json_pack("{sosO}", "label", json_of_text(action->title), "edit", edit));
  else
    rpc_show(RPC_SHOW_WARNING, "there is nothing to change here");
  return NULL;
}
