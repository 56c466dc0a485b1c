#include "lsp/call.h"

#include "base/paths.h"
#include "print/json.h"

#include <string.h>

const KindCodes kind_codes[IDE_KIND_COUNT] = {
    [IDE_CLASS] = {5, 7, "class"},
    [IDE_MULTICLASS] = {11, 8, "interface"},
    [IDE_DEF] = {23, 21, "enumMember"},
    [IDE_DEFM] = {23, 21, "enumMember"},
    [IDE_DEFSET] = {18, 6, "variable"},
    [IDE_DEFTYPE] = {26, 25, "type"},
    [IDE_DEFVAR] = {13, 6, "variable"},
    [IDE_FIELD] = {8, 5, "property"},
    [IDE_ARGUMENT] = {26, 25, "parameter"},
    [IDE_LOOP_VARIABLE] = {13, 6, "variable"},
    [IDE_OPERATOR_VARIABLE] = {13, 6, "variable"},
    [IDE_KEYWORD] = {0, 14, "keyword"},
    [IDE_OPERATOR] = {0, 24, "function"},
    [IDE_LABEL] = {0, 6, "variable"},
    [IDE_DIRECTIVE] = {.token = "macro"},
    [IDE_STRING] = {.token = "string"},
    [IDE_NUMBER] = {.token = "number"},
    [IDE_COMMENT] = {.token = "comment"},
    [IDE_FILE] = {0, 17},
    [IDE_FOLDER] = {0, 19},
};

Call *call_new(const Session *session, const Folder *folder, Handler handler, IdeDepth depth) {
  Request *request = request_new();
  Arena *arena = request_arena(request);
  // What the arena takes first it frees last, and all else needs the project's store.
  IdeProject *project = ide_project_keep(arena, folder->project);
  GPtrArray *documents = arena_list(arena);
  GPtrArray *buffers = arena_list(arena);
  EACH(const Document, document, session->documents)
    if (document->folder->top == folder->top) {
      g_ptr_array_add(documents, arena_copy(arena, document, sizeof *document));
      g_ptr_array_add(buffers, (Source *)source_keep(arena, document->source));
    }
  return ARENA_KEEP(arena, Call, .question = {request, arena, project, depth, buffers},
                    .arena = arena, .client = session->client, .lanes = session->lanes,
                    .folder = *folder, .documents = documents,
                    .positions = positions_new(arena, session->client.encoding, buffers),
                    .handler = handler, .needed = depth);
}

Place call_position(Call *call) {
  json_t *position = json_object_get(call->params, "position");
  if (!position)
    json_unpack(call->params, "{s{s{so}}}", "item", "selectionRange", "start", &position);
  const Source *source = ide_source(&call->question, call->path);
  Place place = source ? position_place(call->positions, source, position) : NOWHERE;
  call->misuse = source && !place.source ? "the position needs a line and a character" : NULL;
  return place;
}

Place call_range(Call *call) {
  const Source *source = ide_source(&call->question, call->path);
  Place place = source
                    ? range_place(call->positions, source, json_object_get(call->params, "range"))
                    : NOWHERE;
  call->misuse = source && !place.source ? "the range needs a start, and an end after it" : NULL;
  return place;
}

const IdeView *call_view(const Call *call) { return ide_view_open(&call->question, call->path); }

const char *call_uri(const Call *call, const char *path) {
  EACH(const Document, document, call->documents)
    if (document->source->path == path)
      return document->uri;
  return arena_take(call->arena,
                    g_filename_to_uri(path_join(call->folder.spelled_top, path), NULL, NULL));
}

json_t *call_location(const Call *call, Place place) {
  return json_pack("{ssso}", "uri", call_uri(call, place.source->path), "range",
                   range_json(call->positions, place));
}

json_t *call_edit(const Call *call, Place place, const char *text) {
  return json_pack("{soso}", "range", range_json(call->positions, place), "newText",
                   json_of_text(text));
}

json_t *call_version(const Call *call, const char *uri) {
  EACH(const Document, document, call->documents)
    if (!strcmp(document->uri, uri))
      return json_integer(document->version);
  return NULL;
}

json_t *call_workspace_edit(const Call *call, json_t *changes) {
  if (!call->client.has_versioned_edits)
    return json_pack("{so}", "changes", changes);
  json_t *list = json_array();
  const char *uri = NULL;
  json_t *edits = NULL;
  json_object_foreach(changes, uri, edits) {
    json_array_append_new(list, json_pack("{s{ssso?}sO}", "textDocument", "uri", uri, "version",
                                          call_version(call, uri), "edits", edits));
  }
  json_decref(changes);
  return json_pack("{so}", "documentChanges", list);
}
