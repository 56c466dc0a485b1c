#include "lsp/lanes.h"

#include "base/parallel.h"
#include "lsp/progress.h"
#include "system/pool.h"
#include "system/system.h"

// Longer than the pauses within a word.
enum { QUIET_MICROSECONDS = 700000 };

struct Lanes {
  Pool *pools[IDE_DEPTH_COUNT];
  GMutex lock;
  GCond changed;
  GPtrArray *calls;
  unsigned unfreed; // Those, and the ones that are being freed.
};

static void answer(const Call *call, json_t *result) {
  const Diagnostics *diagnostics = request_diagnostics(call->question.request);
  if (request_is_cancelled(call->question.request))
    rpc_fail(call->id, RPC_CANCELLED, WORDING_CANCELLED);
  else if (call->misuse)
    rpc_fail(call->id, RPC_INVALID_PARAMS, call->misuse);
  else if (diagnostics_failed(diagnostics))
    rpc_fail(call->id, RPC_FAILED, session_describe(diagnostics));
  else
    rpc_reply(call->id, json_incref(result));
}

static void finish(Lanes *lanes, Call *call) {
  g_mutex_lock(&lanes->lock);
  g_ptr_array_remove(lanes->calls, call);
  g_mutex_unlock(&lanes->lock);
  bool was_large =
      call->question.depth >= IDE_LOOKUP && !request_is_cancelled(call->question.request);
  request_free(call->question.request);
  // Each thread's heap would keep its own peak.
  if (was_large)
    system_give_back_memory();
  HOLD_LOCK(&lanes->lock);
  lanes->unfreed--;
  g_cond_broadcast(&lanes->changed);
}

static void run(void *item, void *context) {
  Call *call = item;
  Lanes *lanes = context;
  bool is_wanted = !request_is_cancelled(call->question.request);
  json_t *token = is_wanted ? progress_begin(call) : NULL;
  g_autoptr(json_t) result = is_wanted ? call->handler(call) : NULL;
  progress_end(token);
  if (call->needed != call->question.depth) {
    call->question.depth = call->needed;
    pool_push(lanes->pools[call->needed], call);
    return;
  }
  if (call->id)
    answer(call, result);
  finish(lanes, call);
}

Lanes *lanes_new(Arena *arena) {
  Lanes *lanes = ARENA_KEEP(arena, Lanes, .calls = arena_list(arena));
  for (IdeDepth depth = 0; depth < IDE_DEPTH_COUNT; depth++)
    lanes->pools[depth] = arena_own(arena, pool_new(run, lanes, 1), pool_finish);
  return lanes;
}

void lanes_run(Lanes *lanes, Call *call) {
  HOLD_LOCK(&lanes->lock);
  g_ptr_array_add(lanes->calls, call);
  lanes->unfreed++;
  g_cond_broadcast(&lanes->changed);
  pool_push(lanes->pools[call->needed], call);
}

void lanes_cancel(Lanes *lanes, json_t *id) {
  HOLD_LOCK(&lanes->lock);
  EACH(const Call, call, lanes->calls)
    if (json_equal(call->id, id))
      request_cancel(call->question.request);
}

void lanes_outdate(Lanes *lanes, const Folder *folder) {
  HOLD_LOCK(&lanes->lock);
  EACH(Call, call, lanes->calls)
    if (call->folder.top == folder->top && call->id)
      g_atomic_int_set(&call->is_outdated, true);
    else if (call->folder.top == folder->top)
      request_cancel(call->question.request);
  g_cond_broadcast(&lanes->changed);
}

static bool has_request(const Lanes *lanes) {
  EACH(const Call, call, lanes->calls)
    if (call->id)
      return true;
  return false;
}

void lanes_await_quiet(Lanes *lanes, const Call *call) {
  HOLD_LOCK(&lanes->lock);
  gint64 end = g_get_monotonic_time() + QUIET_MICROSECONDS;
  while (!request_is_cancelled(call->question.request))
    if (has_request(lanes))
      g_cond_wait(&lanes->changed, &lanes->lock);
    else if (!g_cond_wait_until(&lanes->changed, &lanes->lock, end))
      return;
}

void lanes_drain(Lanes *lanes, bool all) {
  HOLD_LOCK(&lanes->lock);
  EACH(const Call, call, lanes->calls)
    if (all || !call->id)
      request_cancel(call->question.request);
  g_cond_broadcast(&lanes->changed);
  while (all ? lanes->unfreed > 0 : has_request(lanes))
    g_cond_wait(&lanes->changed, &lanes->lock);
}
