// What the server knows of its client: what that can do, its trees, and its open documents. Only
// the thread that reads messages changes these. A call takes along what it needs of them.
#ifndef LSP_SESSION_H
#define LSP_SESSION_H

#include "ide/project.h"
#include "lsp/positions.h"

typedef struct {
  Encoding encoding;
  bool has_markdown, has_versioned_edits, applies_edits, makes_files, has_symbol_trees,
      has_label_offsets;
  bool shows_progress, watches_files;
} Client;

typedef struct Board Board;
typedef struct Lanes Lanes;

typedef struct {
  Arena *holder; // Of the project, which is replaced when its settings change.
  IdeProject *project;
  const char *top;
  const char *spelled_top; // As the client has it, perhaps through a symbolic link.
  Board *board;
} Folder;

typedef struct {
  Folder *folder;
  const char *uri; // Interned.
  json_int_t version;
  const Source *source;
  Arena *holder;
} Document;

typedef struct {
  Arena *arena;
  const IdeOptions *options;
  Client client;
  GPtrArray *folders;
  GPtrArray *documents; // The last one edited comes first.
  Lanes *lanes;
} Session;

// The folder for a file or a folder's URI, which is opened if need be; NULL if there is none.
// `*path` leads from its top, or is absolute.
Folder *session_locate(Session *session, const char *uri, const char **path);

// The notifications of these names. Each returns the folder that has changed, or NULL.
Folder *session_did_open(Session *session, json_t *params);
Folder *session_did_change(Session *session, json_t *params);
Folder *session_did_close(Session *session, json_t *params);

// For a file that is saved, or that the client watches.
Folder *session_note_file(Session *session, const char *uri);

void session_close_all(Session *session);

// One line for each that is at least a warning, and for its notes.
const char *session_describe(const Diagnostics *diagnostics);

#endif
