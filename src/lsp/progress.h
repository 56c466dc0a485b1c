// Tells the client how far a long request is.
#ifndef LSP_PROGRESS_H
#define LSP_PROGRESS_H

#include "lsp/call.h"

// The token, for `progress_end`. NULL if the call has no title, or the client wants none.
json_t *progress_begin(const Call *call);
void progress_end(json_t *token);

// A ProgressReporter.
void progress_send(const char *title, unsigned done, unsigned total);

#endif
