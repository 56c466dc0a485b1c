#include "lsp/progress.h"

#include "base/parallel.h"

enum { MICROSECONDS_BETWEEN_REPORTS = 200000 };

// The engine's reports do not say whose they are, so they go to the latest request.
static struct {
  GMutex lock;
  json_t *token;
  gint64 last_time;
  unsigned count;
} current;

static void send(json_t *token, json_t *value) {
  rpc_notify("$/progress", json_pack("{sOso}", "token", token, "value", value));
}

json_t *progress_begin(const Call *call) {
  json_t *token = json_object_get(call->params, "workDoneToken");
  bool is_given = json_is_string(token) || json_is_integer(token);
  if (!call->title || call->question.depth < IDE_LOOKUP ||
      !(is_given || call->client.shows_progress))
    return NULL;
  HOLD_LOCK(&current.lock);
  token = is_given ? json_copy(token) : json_sprintf("tdrefactor-%u", ++current.count);
  if (!is_given)
    rpc_ask("window/workDoneProgress/create", json_pack("{sO}", "token", token));
  send(token, json_pack("{ssss}", "kind", "begin", "title", call->title));
  current.last_time = 0;
  return current.token = token;
}

void progress_end(json_t *token) {
  if (!token)
    return;
  HOLD_LOCK(&current.lock);
  send(token, json_pack("{ss}", "kind", "end"));
  current.token = current.token == token ? NULL : current.token;
  json_decref(token);
}

void progress_send(const char *title, unsigned done, unsigned total) {
  HOLD_LOCK(&current.lock);
  gint64 now = g_get_monotonic_time();
  if (!current.token || now - current.last_time < MICROSECONDS_BETWEEN_REPORTS)
    return;
  current.last_time = now;
  send(current.token, json_pack("{ssso}", "kind", "report", "message",
                                json_sprintf("%s: %u of %u", title, done, total)));
}
