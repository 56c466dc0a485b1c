// What each side can do.
#ifndef LSP_CAPABILITIES_H
#define LSP_CAPABILITIES_H

#include "lsp/session.h"

Client capabilities_of_client(json_t *capabilities);
json_t *capabilities_of_server(const Client *client);

// Asks to hear of the files that decide which roots there are.
void capabilities_watch_files(void);

#endif
