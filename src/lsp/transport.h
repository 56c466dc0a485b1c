// Messages of JSON-RPC with their Content-Length, on standard input and output.
#ifndef LSP_TRANSPORT_H
#define LSP_TRANSPORT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum {
  RPC_PARSE_ERROR = -32700,
  RPC_INVALID_REQUEST = -32600,
  RPC_METHOD_NOT_FOUND = -32601,
  RPC_INVALID_PARAMS = -32602,
  RPC_NOT_INITIALIZED = -32002,
  RPC_CANCELLED = -32800,
  RPC_FAILED = -32803,
} RpcError;

typedef enum { RPC_SHOW_ERROR = 1, RPC_SHOW_WARNING } RpcUrgency;

// The next message, which the caller frees; NULL at the end. One that is no JSON gets its error.
json_t *rpc_read(void);

// Any thread may call these. They take over `result` and `params`. `id` may be NULL for an error.
void rpc_reply(json_t *id, json_t *result);
void rpc_fail(json_t *id, RpcError code, const char *message);
void rpc_notify(const char *method, json_t *params);
void rpc_ask(const char *method, json_t *params); // The answer is not awaited.
void rpc_show(RpcUrgency urgency, const char *message);

#endif
