// Binding and evaluation. Tracing the origins of strings must not change the records.

#include "input.h"
#include "td-eval/evaluate.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

enum { LONGEST_SHOWN = 1024 };

static bool trace_all(void *context, Place token) {
  (void)context;
  (void)token;
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const unsigned dialects[] = {22, 22, 19, 14, 6};
  g_autoptr(Arena) arena = arena_new();
  const TdRoot *root = input_root(arena, input_source(arena, "Root.td", data, size),
                                  dialects[size % G_N_ELEMENTS(dialects)]);
  Diagnostics *diagnostics = diagnostics_new(arena);
  const Evaluation *plain = ev_evaluate(arena, root, (EvOptions){0}, diagnostics);
  g_assert_true(plain || diagnostics_failed(diagnostics));
  const Evaluation *traced =
      ev_evaluate(arena, root, (EvOptions){trace_all, .keeps_history = true}, diagnostics);
  if (!plain || !traced)
    return 0;
  g_assert_cmpuint(plain->defs->len, ==, traced->defs->len);
  ListCursor others = {traced->defs};
  EACH(const EvRecord, def, plain->defs) {
    g_assert_cmpstr(ev_text(def->name), ==, ev_text(((const EvRecord *)list_next(&others))->name));
    for (guint i = 0; i < def->shape->fields->len; i++)
      ev_print_within(arena_string(arena), def->values[i], LONGEST_SHOWN);
  }
  return 0;
}
