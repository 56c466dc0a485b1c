// The language server, protocol 3.17.
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "ide/project.h"

// Serves standard input until `exit` or its end. Returns whether `shutdown` came first.
bool lsp_serve(const IdeOptions *options, const char *version);

#endif
