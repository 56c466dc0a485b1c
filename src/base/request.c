#include "base/request.h"

struct Request {
  Arena *arena;
  Diagnostics *diagnostics;
  int is_cancelled;
};

Request *request_new(void) {
  Arena *arena = arena_new();
  return ARENA_KEEP(arena, Request, .arena = arena, .diagnostics = diagnostics_new(arena));
}

void request_free(Request *request) { arena_free(request->arena); }
Request *request_within(Arena *arena) {
  return arena_own(arena, request_new(), (GDestroyNotify)request_free);
}
Arena *request_arena(const Request *request) { return request->arena; }
Diagnostics *request_diagnostics(const Request *request) { return request->diagnostics; }
void request_cancel(Request *request) { g_atomic_int_set(&request->is_cancelled, true); }

bool request_is_cancelled(const Request *request) {
  return request && g_atomic_int_get(&request->is_cancelled);
}
