#include "lsp/server.h"

#include "base/parallel.h"
#include "lsp/board.h"
#include "lsp/capabilities.h"
#include "lsp/handlers.h"
#include "lsp/lanes.h"
#include "lsp/progress.h"

#include <string.h>

typedef enum { AWAITING_INITIALIZE, SERVING, SHUT_DOWN } Phase;

typedef struct {
  const char *name;
  Handler handler;
  IdeDepth depth; // At which it starts.
  const char *title;
} Method;

static const Method methods[] = {
    {"textDocument/definition", handle_definition, IDE_BINDING, "Finding the definition"},
    {"textDocument/references", handle_references, IDE_TREE, "Finding references"},
    {"textDocument/documentHighlight", handle_highlights},
    {"textDocument/documentLink", handle_links},
    {"textDocument/hover", handle_hover},
    {"textDocument/documentSymbol", handle_document_symbols},
    {"workspace/symbol", handle_workspace_symbols, IDE_LOOKUP, "Finding symbols"},
    {"textDocument/prepareTypeHierarchy", handle_prepare_hierarchy},
    {"typeHierarchy/supertypes", handle_supertypes},
    {"typeHierarchy/subtypes", handle_subtypes, IDE_LOOKUP, "Finding derived records"},
    {"textDocument/prepareRename", handle_prepare_rename},
    {"textDocument/rename", handle_rename, IDE_TREE, "Renaming"},
    {"textDocument/codeAction", handle_code_actions},
    {"workspace/executeCommand", handle_refactoring, IDE_TREE, "Refactoring"},
    {"textDocument/completion", handle_completion},
    {"textDocument/signatureHelp", handle_signature_help},
    {"textDocument/inlayHint", handle_inlay_hints},
    {"textDocument/foldingRange", handle_folding},
    {"textDocument/semanticTokens/full", handle_tokens},
    {"textDocument/semanticTokens/range", handle_tokens},
};

typedef struct {
  Session session;
  Phase phase;
  const char *version;
} Server;

static const char *text_in(json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static void initialize(Server *server, json_t *id, json_t *params) {
  Session *session = &server->session;
  session->client = capabilities_of_client(json_object_get(params, "capabilities"));
  server->phase = SERVING;
  rpc_reply(id, json_pack("{sos{ssss}}", "capabilities", capabilities_of_server(&session->client),
                          "serverInfo", "name", "tdrefactor", "version", server->version));
  const char *path = NULL;
  json_t *folders = json_object_get(params, "workspaceFolders");
  for (size_t i = 0; i < json_array_size(folders); i++)
    session_locate(session, text_in(json_array_get(folders, i), "uri"), &path);
  session_locate(session, text_in(params, "rootUri"), &path);
}

// A request about no document is about the tree of the last one edited.
static const Folder *folder_in_use(const Session *session) {
  if (session->documents->len)
    return ((const Document *)session->documents->pdata[0])->folder;
  return session->folders->len ? session->folders->pdata[0] : NULL;
}

// A copy, so that no two threads count the references of one value.
static json_t *keep_json(Arena *arena, json_t *value) {
  return arena_own(arena, json_deep_copy(value), (GDestroyNotify)json_decref);
}

static void start_call(Session *session, const Method *method, json_t *id, json_t *params) {
  bool has_document = method->handler != handle_workspace_symbols;
  if (method->handler == handle_refactoring)
    params = json_array_get(json_object_get(params, "arguments"), 0);
  const char *uri = text_in(json_object_get(params, "textDocument"), "uri");
  uri = uri ? uri : text_in(json_object_get(params, "item"), "uri");
  if (has_document && !uri) {
    rpc_fail(id, RPC_INVALID_PARAMS, "the document's uri is missing");
    return;
  }
  const char *path = NULL;
  const Folder *folder =
      has_document ? session_locate(session, uri, &path) : folder_in_use(session);
  if (!folder) {
    rpc_reply(id, NULL);
    return;
  }
  Call *call = call_new(session, folder, method->handler, method->depth);
  call->id = keep_json(call->arena, id);
  call->params = keep_json(call->arena, params);
  call->path = path;
  call->title = method->title;
  lanes_run(session->lanes, call);
}

static void take_request(Server *server, const char *name, json_t *id, json_t *params) {
  bool initializes = !strcmp(name, "initialize");
  const Method *method = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
    method = strcmp(methods[i].name, name) ? method : &methods[i];
  if (server->phase == AWAITING_INITIALIZE && initializes) {
    initialize(server, id, params);
  } else if (server->phase == AWAITING_INITIALIZE) {
    rpc_fail(id, RPC_NOT_INITIALIZED, "'initialize' must come first");
  } else if (server->phase == SHUT_DOWN || initializes) {
    rpc_fail(id, RPC_INVALID_REQUEST,
             initializes ? "the server is initialized already" : "the server is shut down");
  } else if (!strcmp(name, "shutdown")) {
    lanes_drain(server->session.lanes, false);
    server->phase = SHUT_DOWN;
    rpc_reply(id, NULL);
  } else if (method) {
    start_call(&server->session, method, id, params);
  } else {
    g_autofree char *message = g_strdup_printf("unknown method '%s'", name);
    rpc_fail(id, RPC_METHOD_NOT_FOUND, message);
  }
}

static void diagnose(Session *session, const Folder *folder) {
  if (!folder)
    return;
  lanes_outdate(session->lanes, folder);
  lanes_run(session->lanes, call_new(session, folder, board_diagnose, IDE_RECORDS));
}

static void note_files(Session *session, json_t *changes) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new();
  for (size_t i = 0; i < json_array_size(changes); i++) {
    const Folder *folder = session_note_file(session, text_in(json_array_get(changes, i), "uri"));
    if (folder)
      list_add_once(folders, folder);
  }
  EACH(const Folder, folder, folders)
    diagnose(session, folder);
}

static void take_notification(Session *session, const char *name, json_t *params) {
  if (!strcmp(name, "$/cancelRequest"))
    lanes_cancel(session->lanes, json_object_get(params, "id"));
  else if (!strcmp(name, "initialized") && session->client.watches_files)
    capabilities_watch_files();
  else if (!strcmp(name, "textDocument/didOpen"))
    diagnose(session, session_did_open(session, params));
  else if (!strcmp(name, "textDocument/didChange"))
    diagnose(session, session_did_change(session, params));
  else if (!strcmp(name, "textDocument/didClose"))
    diagnose(session, session_did_close(session, params));
  else if (!strcmp(name, "textDocument/didSave"))
    diagnose(session,
             session_note_file(session, text_in(json_object_get(params, "textDocument"), "uri")));
  else if (!strcmp(name, "workspace/didChangeWatchedFiles"))
    note_files(session, json_object_get(params, "changes"));
}

// False after `exit`.
static bool take_message(Server *server, json_t *message) {
  const char *name = text_in(message, "method");
  json_t *id = json_object_get(message, "id");
  json_t *params = json_object_get(message, "params");
  bool has_valid_id = json_is_integer(id) || json_is_string(id);
  if (!name && (json_object_get(message, "result") || json_object_get(message, "error")))
    return true;
  if (!name || (id && !has_valid_id))
    rpc_fail(has_valid_id ? id : NULL, RPC_INVALID_REQUEST,
             "a message needs a method, and its id is a number or a string");
  else if (id)
    take_request(server, name, id, params);
  else if (!strcmp(name, "exit"))
    return false;
  else if (server->phase == SERVING)
    take_notification(&server->session, name, params);
  return true;
}

bool lsp_serve(const IdeOptions *options, const char *version) {
  g_autoptr(Arena) arena = arena_new();
  Server server = {.session = {.arena = arena,
                               .options = options,
                               .folders = arena_list(arena),
                               .documents = arena_list(arena),
                               .lanes = lanes_new(arena)},
                   .version = version};
  parallel_report_progress_to(progress_send);
  for (bool goes_on = true; goes_on;) {
    g_autoptr(json_t) message = rpc_read();
    goes_on = message && take_message(&server, message);
  }
  lanes_drain(server.session.lanes, true);
  session_close_all(&server.session);
  return server.phase == SHUT_DOWN;
}
