#include "cli/restructure.h"

#include "cli/deliver.h"

void restructure_set(Invocation *invocation, Value *step, const char *key, char *text) {
  value_put(invocation->arena, step, key, arena_take(invocation->arena, text));
}

void restructure_set_list(Invocation *invocation, Value *step, const char *key, char **texts) {
  value_put_list(invocation->arena, step, key,
                 arena_own(invocation->arena, texts, (GDestroyNotify)g_strfreev));
}

Value *restructure_step(Invocation *invocation) {
  Value *step = value_new_map(invocation->arena);
  value_put(invocation->arena, step, "at", invocation->at);
  value_put(invocation->arena, step, "in", invocation->scope);
  value_put(invocation->arena, step, "kind", invocation->kind);
  return step;
}

void restructure_run(Invocation *invocation, const Value *step) {
  Arena *arena = invocation->arena;
  GPtrArray *steps = arena_list(arena);
  if (!diagnostics_failed(invocation->diagnostics))
    g_ptr_array_add(steps, step_read(arena, step, invocation->diagnostics));
  if (diagnostics_failed(invocation->diagnostics))
    return;
  GPtrArray *rules = arena_list(arena);
  g_ptr_array_add(rules, rule_of_steps(arena, steps));
  const GPtrArray *migrations = deliver_plan(invocation, rules);
  if (migrations)
    deliver(invocation, migrations);
}
