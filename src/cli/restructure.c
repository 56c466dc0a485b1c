#include "cli/restructure.h"

#include "cli/deliver.h"

static void add(Arena *arena, Value *step, const char *key, Value value) {
  value.key = ARENA_KEEP(arena, Value, VALUE_TEXT, .text = key);
  g_ptr_array_add(step->items, arena_copy(arena, &value, sizeof value));
}

void restructure_set(Invocation *invocation, Value *step, const char *key, char *text) {
  if (text)
    add(invocation->arena, step, key,
        (Value){VALUE_TEXT, .text = arena_take(invocation->arena, text)});
}

void restructure_set_list(Invocation *invocation, Value *step, const char *key, char **texts) {
  Arena *arena = invocation->arena;
  if (!texts)
    return;
  Value list = {VALUE_LIST, .items = arena_list(arena)};
  for (char **text = arena_own(arena, texts, (GDestroyNotify)g_strfreev); *text; text++)
    g_ptr_array_add(list.items, ARENA_KEEP(arena, Value, VALUE_TEXT, .text = *text));
  add(arena, step, key, list);
}

Value *restructure_step(Invocation *invocation) {
  Value *step =
      ARENA_KEEP(invocation->arena, Value, VALUE_MAP, .items = arena_list(invocation->arena));
  restructure_set(invocation, step, "at", g_strdup(invocation->at));
  restructure_set(invocation, step, "in", g_strdup(invocation->scope));
  restructure_set(invocation, step, "kind", g_strdup(invocation->kind));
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
