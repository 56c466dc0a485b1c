#include "lsp/capabilities.h"

#include "lsp/handlers.h"

static const char *const encodings[] = {
    [ENCODING_UTF16] = "utf-16", [ENCODING_UTF8] = "utf-8", [ENCODING_UTF32] = "utf-32"};

static json_t *find(json_t *object, const char *path) {
  g_auto(GStrv) keys = g_strsplit(path, ".", -1);
  for (char **key = keys; *key; key++)
    object = json_object_get(object, *key);
  return object;
}

static bool has_text_at(json_t *list, size_t index, const char *text) {
  return !g_strcmp0(json_string_value(json_array_get(list, index)), text);
}

static bool has_text(json_t *list, const char *text) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (has_text_at(list, i, text))
      return true;
  return false;
}

static Encoding first_known(json_t *offered) {
  for (size_t i = 0; i < json_array_size(offered); i++)
    for (Encoding encoding = 0; encoding < G_N_ELEMENTS(encodings); encoding++)
      if (has_text_at(offered, i, encodings[encoding]))
        return encoding;
  return ENCODING_UTF16;
}

Client capabilities_of_client(json_t *capabilities) {
  json_t *text = find(capabilities, "textDocument");
  json_t *edits = find(capabilities, "workspace.workspaceEdit");
  return (Client){
      .encoding = first_known(find(capabilities, "general.positionEncodings")),
      .has_markdown = has_text_at(find(text, "hover.contentFormat"), 0, "markdown"),
      .has_versioned_edits = json_is_true(find(edits, "documentChanges")) ||
                             json_array_size(find(edits, "resourceOperations")),
      .applies_edits = json_is_true(find(capabilities, "workspace.applyEdit")),
      .makes_files = has_text(find(edits, "resourceOperations"), "create"),
      .has_symbol_trees =
          json_is_true(find(text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
      .has_label_offsets = json_is_true(
          find(text, "signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport")),
      .shows_progress = json_is_true(find(capabilities, "window.workDoneProgress")),
      .watches_files =
          json_is_true(find(capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration"))};
}

json_t *capabilities_of_server(const Client *client) {
  json_t *all = json_loads(
      "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
      " \"definitionProvider\": true, \"hoverProvider\": true,"
      " \"referencesProvider\": {\"workDoneProgress\": true},"
      " \"documentHighlightProvider\": true, \"documentLinkProvider\": {},"
      " \"documentSymbolProvider\": true, \"typeHierarchyProvider\": true,"
      " \"workspaceSymbolProvider\": {\"workDoneProgress\": true},"
      " \"renameProvider\": {\"prepareProvider\": true, \"workDoneProgress\": true},"
      " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\", \"refactor\", \"source\"]},"
      " \"executeCommandProvider\": {\"commands\": [\"" REFACTOR_COMMAND "\"]},"
      " \"completionProvider\": {\"triggerCharacters\": [\".\", \"!\", \"$\", \"/\", \"\\\"\"]},"
      " \"signatureHelpProvider\": {\"triggerCharacters\": [\"<\", \",\"]},"
      " \"inlayHintProvider\": true, \"foldingRangeProvider\": true}",
      0, NULL);
  json_object_update_new(all, json_pack("{sss{sosbsb}}", "positionEncoding",
                                        encodings[client->encoding], "semanticTokensProvider",
                                        "legend", tokens_legend(), "full", true, "range", true));
  return all;
}

void capabilities_watch_files(void) {
  static const char *const patterns[] = {"**/*.td", "**/CMakeLists.txt", "**/BUILD{,.bazel}",
                                         ("**/" SETTINGS_FILE)};
  json_t *watchers = json_array();
  for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
    json_array_append_new(watchers, json_pack("{ss}", "globPattern", patterns[i]));
  rpc_ask("client/registerCapability",
          json_pack("{s[{sssss{so}}]}", "registrations", "id", "files", "method",
                    "workspace/didChangeWatchedFiles", "registerOptions", "watchers", watchers));
}
