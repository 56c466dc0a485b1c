#include "lsp/transport.h"

#include "print/json.h"

#include <stdio.h>
#include <string.h>

#define LENGTH_HEADER "Content-Length:"

enum { LONGEST_HEADER = 1024, LONGEST_MESSAGE = 256 << 20 };

// -1 at the end, and 0 if the headers give none. After a wrong length, the rest of a body stands
// before the next header.
static gint64 read_length(void) {
  gint64 length = 0;
  bool has_header = false;
  for (char line[LONGEST_HEADER]; fgets(line, sizeof line, stdin);) {
    const char *header = strcasestr(line, LENGTH_HEADER);
    if (header)
      length = MAX(g_ascii_strtoll(header + strlen(LENGTH_HEADER), NULL, 10), 0);
    if (line[strspn(line, "\r\n")])
      has_header = true;
    else if (has_header)
      return length;
  }
  return -1;
}

json_t *rpc_read(void) {
  for (gint64 length; (length = read_length()) >= 0;) {
    if (length == 0 || length > LONGEST_MESSAGE) {
      rpc_fail(NULL, RPC_PARSE_ERROR, "a message needs a Content-Length, of at most 256 MiB");
      continue;
    }
    g_autofree char *body = g_malloc((size_t)length);
    if (fread(body, 1, (size_t)length, stdin) < (size_t)length)
      break;
    json_error_t error;
    json_t *message = json_loadb(body, (size_t)length, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    if (message)
      return message;
    rpc_fail(NULL, RPC_PARSE_ERROR, error.text);
  }
  return NULL;
}

// One call of stdio is never mixed with another thread's.
static void send(json_t *message) {
  json_object_set_new(message, "jsonrpc", json_string("2.0"));
  char *body = json_dumps(message, JSON_COMPACT);
  printf(LENGTH_HEADER " %zu\r\n\r\n%s", strlen(body), body);
  fflush(stdout);
  free(body);
  json_decref(message);
}

void rpc_reply(json_t *id, json_t *result) {
  send(json_pack("{sOso?}", "id", id, "result", result));
}

void rpc_fail(json_t *id, RpcError code, const char *message) {
  send(
      json_pack("{sO?s{siso}}", "id", id, "error", "code", code, "message", json_of_text(message)));
}

void rpc_notify(const char *method, json_t *params) {
  send(json_pack("{ssso}", "method", method, "params", params));
}

void rpc_ask(const char *method, json_t *params) {
  static gint asked;
  send(
      json_pack("{sissso}", "id", g_atomic_int_add(&asked, 1), "method", method, "params", params));
}

void rpc_show(RpcUrgency urgency, const char *message) {
  rpc_notify("window/showMessage",
             json_pack("{siso}", "type", urgency, "message", json_of_text(message)));
}
