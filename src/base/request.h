// One question to a workspace. Whoever makes it frees it once they have the answer, and all that
// was made for it ends then: its snapshots, programs, plans and diagnostics.
#ifndef BASE_REQUEST_H
#define BASE_REQUEST_H

#include "base/diagnostics.h"

typedef struct Request Request;

Request *request_new(void);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)

// One that the arena frees.
Request *request_within(Arena *arena);

Arena *request_arena(const Request *request);
Diagnostics *request_diagnostics(const Request *request);

// Any thread may call these. Once it is cancelled, searches, evaluations and C++ parses give up,
// and nothing that they leave half done is stored. `request` may be NULL for work that nobody
// cancels.
void request_cancel(Request *request);
bool request_is_cancelled(const Request *request);

#endif
