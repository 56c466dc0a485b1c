// One thread for each depth of question. Calls of one depth are answered in order, and none waits
// for a deeper one.
#ifndef LSP_LANES_H
#define LSP_LANES_H

#include "lsp/call.h"

Lanes *lanes_new(Arena *arena);

// Takes over the call. Its answer is sent if it has an id.
void lanes_run(Lanes *lanes, Call *call);

void lanes_cancel(Lanes *lanes, json_t *id);

// The folder has changed: its diagnostics are cancelled, and its requests are marked as outdated.
void lanes_outdate(Lanes *lanes, const Folder *folder);

// For work that nobody waits for: returns once no request has run for a while, or it is cancelled.
void lanes_await_quiet(Lanes *lanes, const Call *call);

// Cancels the diagnostics, and waits for the requests. With `all`, cancels and waits for both.
void lanes_drain(Lanes *lanes, bool all);

#endif
