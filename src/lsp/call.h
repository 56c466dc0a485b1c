// One request, or one round of diagnostics, with the documents as they were when it came.
#ifndef LSP_CALL_H
#define LSP_CALL_H

#include "ide/kinds.h"
#include "ide/view.h"
#include "lsp/session.h"

typedef struct Call Call;

// Returns the result, which is null if NULL. An error among the request's diagnostics fails it.
typedef json_t *(*Handler)(Call *call);

struct Call {
  IdeQuestion question;
  Arena *arena;
  Client client;
  Lanes *lanes;
  Folder folder;
  GPtrArray *documents; // Those of the folder.
  Positions *positions;
  json_t *id; // NULL for diagnostics.
  json_t *params;
  const char *path; // Of the document that it is about. May be NULL.
  Handler handler;
  const char *title;  // Of its progress. May be NULL.
  IdeDepth needed;    // If a handler raises it, the call starts again at that depth.
  const char *misuse; // What is wrong with `params`.
  gint is_outdated;   // A document has changed since.
};

// `request_free` of its request frees it.
Call *call_new(const Session *session, const Folder *folder, Handler handler, IdeDepth depth);

// The position or the range in `params`. Nowhere if there is no such file, or after a misuse.
Place call_position(Call *call);
Place call_range(Call *call);

// Of the document, if that is TableGen; else NULL.
const IdeView *call_view(const Call *call);

// NULL for a file that is not open.
json_t *call_version(const Call *call, const char *uri);

const char *call_uri(const Call *call, const char *path);
json_t *call_location(const Call *call, Place place);
json_t *call_edit(const Call *call, Place place, const char *text);

// A WorkspaceEdit. It takes over `changes`, which has the TextEdit list of each URI.
json_t *call_workspace_edit(const Call *call, json_t *changes);

// The numbers that the protocol has for a kind, and the name of its type of token.
typedef struct {
  int symbol, completion;
  const char *token;
} KindCodes;
extern const KindCodes kind_codes[IDE_KIND_COUNT];

#endif
