#include "lsp/session.h"

#include "base/paths.h"
#include "lsp/board.h"
#include "print/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 20 };

const char *session_describe(const Diagnostics *diagnostics) {
  GString *text = arena_string(diagnostics->arena);
  unsigned lines = 0;
  EACH(const Diagnostic, diagnostic, diagnostics->items) {
    if ((diagnostic->severity == SEVERITY_NOTE && !lines) || ++lines > MOST_LINES)
      continue;
    if (diagnostic->place.source)
      g_string_append_printf(text, "%s: ", print_location(diagnostics->arena, diagnostic->place));
    g_string_append_printf(text, "%s\n", diagnostic->message);
  }
  return lines > MOST_LINES ? g_string_append(text, "...")->str : g_strchomp(text->str);
}

// False if it cannot be opened.
static bool open_project(const Session *session, Folder *folder, const char *around) {
  g_autoptr(Arena) scratch = arena_new();
  Diagnostics *diagnostics = diagnostics_new(scratch);
  IdeProject *project = ide_project_open(around, session->options, diagnostics);
  if (diagnostics_failed(diagnostics))
    rpc_show(RPC_SHOW_ERROR, session_describe(diagnostics));
  if (!project)
    return false;
  g_clear_pointer(&folder->holder, arena_free);
  folder->holder = arena_new();
  folder->project = ide_project_keep(folder->holder, project);
  folder->top = intern_string(ide_project_tree(project)->top);
  return true;
}

// A file need not be saved yet, nor its folder exist.
static const char *real_path(const char *file) {
  char real[PATH_MAX];
  return realpath(file, real) ? intern_string(real)
                              : path_join(real_path(path_folder(file)), path_base(file));
}

static bool is_in_repository(const char *folder) {
  g_autoptr(Arena) scratch = arena_new();
  const WorkTree *tree = worktree_open(scratch, folder, diagnostics_new(scratch));
  return tree && tree->is_git;
}

// A file outside any repository, such as an installed header, is read as a part of the first tree.
static Folder *folder_of(Session *session, const char *real, const char *spelled) {
  EACH(Folder, folder, session->folders)
    if (path_is_under(real, folder->top))
      return folder;
  const char *around = real;
  while (!g_file_test(around, G_FILE_TEST_IS_DIR))
    around = path_folder(around);
  if (session->folders->len && around != real && !is_in_repository(around))
    return session->folders->pdata[0];
  Folder *folder = ARENA_NEW(session->arena, Folder);
  if (!open_project(session, folder, around))
    return NULL;
  const char *rest = real + strlen(folder->top);
  folder->spelled_top = g_str_has_suffix(spelled, rest) && strcmp(folder->top, "/") != 0
                            ? intern(spelled, strlen(spelled) - strlen(rest))
                            : folder->top;
  folder->board = board_new(session->arena);
  g_ptr_array_add(session->folders, folder);
  return folder;
}

static const char *file_of(const char *uri) {
  g_autofree char *file = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
  return file && strlen(file) < PATH_MAX ? path_join("/", file) : NULL;
}

Folder *session_locate(Session *session, const char *uri, const char **path) {
  const char *file = file_of(uri);
  Folder *folder = file ? folder_of(session, real_path(file), file) : NULL;
  *path = folder ? worktree_relate(ide_project_tree(folder->project), real_path(file)) : NULL;
  return folder;
}

static const char *uri_in(json_t *params) {
  const char *uri = NULL;
  json_unpack(params, "{s{ss}}", "textDocument", "uri", &uri);
  return intern_string(uri);
}

// Takes it off the list. NULL if it is not open.
static Document *take_document(const Session *session, const char *uri) {
  for (guint i = 0; i < session->documents->len; i++)
    if (((const Document *)session->documents->pdata[i])->uri == uri)
      return g_ptr_array_steal_index(session->documents, i);
  return NULL;
}

static void put_document(const Session *session, Document model, const char *path, const char *text,
                         size_t length) {
  if (length > source_limit(path)) {
    g_autofree char *message = g_strdup_printf("%s is larger than %zu MiB, and is not read", path,
                                               source_limit(path) >> 20);
    rpc_show(RPC_SHOW_ERROR, message);
    return;
  }
  model.holder = arena_new();
  model.source = source_new(model.holder, path, text, length);
  g_ptr_array_insert(session->documents, 0, arena_copy(model.holder, &model, sizeof model));
}

Folder *session_did_close(Session *session, json_t *params) {
  Document *document = take_document(session, uri_in(params));
  Folder *folder = document ? document->folder : NULL;
  if (document)
    arena_free(document->holder);
  return folder;
}

Folder *session_did_open(Session *session, json_t *params) {
  Document document = {.uri = uri_in(params)};
  const char *text = NULL;
  size_t length = 0;
  if (!document.uri || json_unpack(params, "{s{s?Iss%}}", "textDocument", "version",
                                   &document.version, "text", &text, &length)) {
    rpc_show(RPC_SHOW_ERROR, "didOpen needs a document's uri, version and text");
    return NULL;
  }
  session_did_close(session, params);
  const char *path = NULL;
  document.folder = session_locate(session, document.uri, &path);
  if (document.folder)
    put_document(session, document, path, text, length);
  return document.folder;
}

// False if it is malformed.
static bool apply_change(const Session *session, GString *text, json_t *change) {
  const char *new = NULL;
  size_t length = 0;
  json_t *range = NULL;
  if (json_unpack(change, "{ss%s?o}", "text", &new, &length, "range", &range))
    return false;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *buffers = arena_list(scratch);
  const Source *source = source_new(scratch, "", text->str, text->len);
  g_ptr_array_add(buffers, (Source *)source);
  Place old =
      range && !json_is_null(range)
          ? range_place(positions_new(scratch, session->client.encoding, buffers), source, range)
          : source_whole(source);
  if (old.source)
    g_string_insert_len(g_string_erase(text, old.offset, old.length), old.offset, new,
                        (gssize)length);
  return old.source;
}

Folder *session_did_change(Session *session, json_t *params) {
  Document *old = take_document(session, uri_in(params));
  if (!old)
    return NULL;
  Document new = *old;
  g_autoptr(Arena) holder = old->holder;
  GString *text = g_string_append_len(arena_string(holder), old->source->text, old->source->length);
  json_t *changes = json_object_get(params, "contentChanges");
  bool is_sound = json_is_array(changes) &&
                  !json_unpack(params, "{s{s?I}}", "textDocument", "version", &new.version);
  for (size_t i = 0; is_sound && i < json_array_size(changes); i++)
    is_sound = apply_change(session, text, json_array_get(changes, i));
  if (is_sound)
    put_document(session, new, old->source->path, text->str, text->len);
  else {
    put_document(session, *old, old->source->path, old->source->text, old->source->length);
    rpc_show(RPC_SHOW_ERROR, arena_printf(holder, "a change to %s is malformed, and is left out",
                                          old->source->path));
  }
  return new.folder;
}

Folder *session_note_file(Session *session, const char *uri) {
  const char *file = file_of(uri);
  EACH(Folder, folder, file ? session->folders : NULL) {
    if (!path_is_under(real_path(file), folder->top))
      continue;
    if (real_path(file) == path_join(folder->top, SETTINGS_FILE))
      open_project(session, folder, folder->top);
    ide_project_forget_files(folder->project);
    return folder;
  }
  return NULL;
}

void session_close_all(Session *session) {
  EACH(const Document, document, session->documents)
    arena_free(document->holder);
  EACH(const Folder, folder, session->folders) {
    board_clear(folder->board);
    arena_free(folder->holder);
  }
}
