#include "lsp/board.h"

#include "base/parallel.h"
#include "ide/faults.h"
#include "lsp/lanes.h"
#include "print/json.h"

#include <string.h>

typedef enum { STAGE_ROOTS, STAGE_CHECK, STAGE_COUNT } Stage;

// A sheet has for each URI the "version" that was judged, and the "diagnostics".
struct Board {
  GMutex lock;
  json_t *sheets[STAGE_COUNT];
  json_t *published;
  bool has_binding_faults;
  const char *last_failure;
  Arena *roots_holder; // So that a keystroke in one root costs the others nothing.
};

Board *board_new(Arena *arena) {
  return ARENA_KEEP(arena, Board, .sheets = {json_object(), json_object()},
                    .published = json_object());
}

void board_clear(Board *board) {
  for (Stage stage = 0; stage < STAGE_COUNT; stage++)
    json_decref(board->sheets[stage]);
  json_decref(board->published);
  g_clear_pointer(&board->roots_holder, arena_free);
}

static json_t *diagnostic_of(const Call *call, const IdeFault *fault) {
  json_t *related = fault->notes && fault->notes->len ? json_array() : NULL;
  EACH(const Diagnostic, note, fault->notes)
    if (note->place.source)
      json_array_append_new(related,
                            json_pack("{soso}", "location", call_location(call, note->place),
                                      "message", json_of_text(note->message)));
  json_t *fix =
      fault->fix ? json_pack("{sosb}", "fix", json_of_text(fault->fix), "sure", fault->is_fix_sure)
                 : NULL;
  return json_pack("{sosisssssoso*so*}", "range", range_json(call->positions, fault->place),
                   "severity", fault->is_warning ? 2 : 1, "source", "tdrefactor", "code",
                   fault->code, "message", json_of_text(fault->message), "relatedInformation",
                   related, "data", fix);
}

static json_t *list_for(const Call *call, json_t *sheet, const char *uri) {
  if (!json_object_get(sheet, uri))
    json_object_set_new(sheet, uri,
                        json_pack("{so*s[]}", "version", call_version(call, uri), "diagnostics"));
  return json_object_get(json_object_get(sheet, uri), "diagnostics");
}

static bool is_current(const Call *call, const char *uri, json_t *entry) {
  g_autoptr(json_t) version = call_version(call, uri);
  json_t *judged = json_object_get(entry, "version");
  return version ? json_equal(version, judged) : !judged;
}

static json_t *start_of(json_t *diagnostic) {
  return json_object_get(json_object_get(diagnostic, "range"), "start");
}

// Several roots or stages may see one fault. The later knows more about it.
static void put_diagnostic(json_t *list, json_t *diagnostic) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (json_equal(start_of(json_array_get(list, i)), start_of(diagnostic))) {
      if (json_object_get(diagnostic, "data") || !json_object_get(json_array_get(list, i), "data"))
        json_array_set(list, i, diagnostic);
      return;
    }
  json_array_append(list, diagnostic);
}

static json_t *merge_sheets(const Call *call, const Board *board) {
  json_t *merged = json_object();
  const char *uri = NULL;
  json_t *entry = NULL;
  for (Stage stage = 0; stage < STAGE_COUNT; stage++)
    json_object_foreach(board->sheets[stage], uri, entry) {
      json_t *found = is_current(call, uri, entry) ? json_object_get(entry, "diagnostics") : NULL;
      json_t *list = found ? list_for(call, merged, uri) : NULL;
      for (size_t i = 0; i < json_array_size(found); i++)
        put_diagnostic(list, json_array_get(found, i));
    }
  return merged;
}

static void publish(const char *uri, json_t *entry) {
  json_t *params = entry ? json_copy(entry) : json_pack("{s[]}", "diagnostics");
  json_object_set_new(params, "uri", json_string(uri));
  rpc_notify("textDocument/publishDiagnostics", params);
}

// With `is_whole`, each open TableGen file hears of it, even if all is well.
static void post(const Call *call, Stage stage, const GPtrArray *faults, bool is_whole) {
  Board *board = call->folder.board;
  HOLD_LOCK(&board->lock);
  if (request_is_cancelled(call->question.request))
    return;
  json_t *sheet = board->sheets[stage];
  json_object_clear(sheet);
  EACH(const Document, document, is_whole ? call->documents : NULL)
    if (language_of(document->source->path) == LANGUAGE_TABLEGEN)
      list_for(call, sheet, document->uri);
  EACH(const IdeFault, fault, faults)
    json_array_append_new(list_for(call, sheet, call_uri(call, fault->place.source->path)),
                          diagnostic_of(call, fault));
  json_t *merged = merge_sheets(call, board);
  const char *uri = NULL;
  json_t *entry = NULL;
  json_object_foreach(board->published, uri,
                      entry) if (!json_object_get(merged, uri) &&
                                 json_array_size(json_object_get(entry, "diagnostics")))
      publish(uri, NULL);
  json_object_foreach(merged, uri,
                      entry) if (!json_equal(entry, json_object_get(board->published, uri)))
      publish(uri, entry);
  json_decref(board->published);
  board->published = merged;
}

static void diagnose_roots(const Call *call) {
  Board *board = call->folder.board;
  GPtrArray *roots = arena_list(call->arena);
  GPtrArray *faults = arena_list(call->arena);
  GPtrArray *sound = arena_list(call->arena);
  EACH(const Source, buffer, call->question.buffers) {
    const IdeView *view = ide_view_open(&call->question, buffer->path);
    if (!view || !list_add_once(roots, view->root))
      continue;
    GPtrArray *own = arena_list(call->arena);
    ide_faults_of_binding(view, own);
    g_ptr_array_extend(faults, own, NULL, NULL);
    if (own->len == 0)
      g_ptr_array_add(sound, (IdeView *)view);
  }
  // An error of the evaluation would flicker if each keystroke took it away for a moment.
  if (sound->len && (faults->len || board->has_binding_faults))
    post(call, STAGE_ROOTS, faults, false);
  board->has_binding_faults = faults->len;
  EACH(const IdeView, view, sound)
    ide_faults_of_evaluation(view, faults);
  post(call, STAGE_ROOTS, faults, true);
}

static void diagnose_change(const Call *call) {
  Board *board = call->folder.board;
  const Request *request = call->question.request;
  GPtrArray *faults = arena_list(call->arena);
  lanes_await_quiet(call->lanes, call);
  if (!request_is_cancelled(request))
    ide_faults_of_check(&call->question, faults);
  post(call, STAGE_CHECK, faults, false);
  if (request_is_cancelled(request) || !diagnostics_failed(request_diagnostics(request)))
    return;
  const char *failure = intern_string(session_describe(request_diagnostics(request)));
  if (failure != board->last_failure)
    rpc_notify("window/logMessage",
               json_pack("{siso}", "type", RPC_SHOW_WARNING, "message", json_of_text(failure)));
  board->last_failure = failure;
}

json_t *board_diagnose(Call *call) {
  if (call->question.depth == IDE_CHECK) {
    diagnose_change(call);
    return NULL;
  }
  Board *board = call->folder.board;
  Arena *holder = arena_new();
  Call own = *call;
  own.question.project = ide_project_keep(holder, call->question.project);
  own.arena = own.question.arena = holder;
  diagnose_roots(&own);
  g_clear_pointer(&board->roots_holder, arena_free);
  board->roots_holder = holder;
  call->needed = IDE_CHECK;
  return NULL;
}

json_t *board_fixes(Call *call) {
  Board *board = call->folder.board;
  Place range = call_range(call);
  json_t *actions = json_array();
  const char *uri = call_uri(call, call->path);
  HOLD_LOCK(&board->lock);
  json_t *entry = json_object_get(board->published, uri);
  json_t *list =
      range.source && is_current(call, uri, entry) ? json_object_get(entry, "diagnostics") : NULL;
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_t *diagnostic = json_array_get(list, i);
    const char *fix = NULL;
    int is_sure = false;
    Place place = range_place(call->positions, range.source, json_object_get(diagnostic, "range"));
    if (json_unpack(diagnostic, "{s{sssb}}", "data", "fix", &fix, "sure", &is_sure) ||
        place.offset > place_end(range) || range.offset > place_end(place))
      continue;
    json_t *edit = call_workspace_edit(call, json_pack("{s[o]}", uri, call_edit(call, place, fix)));
    json_array_append_new(actions,
                          json_pack("{sosss[o]sbso}", "title", json_sprintf("Change to '%s'", fix),
                                    "kind", "quickfix", "diagnostics", json_deep_copy(diagnostic),
                                    "isPreferred", is_sure, "edit", edit));
  }
  return actions;
}
