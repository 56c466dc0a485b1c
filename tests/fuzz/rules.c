// The loaders of rules, patterns and link tables. A rule that loads is planned on its own examples.

#include "input.h"
#include "rule/example.h"
#include "verify/proof.h"

static void plan_example(Arena *arena, const Rule *rule, const Example *example) {
  static Settings settings;
  static Arena *volatile lasting;
  if (!lasting) {
    lasting = arena_new();
    settings = settings_new(lasting, diagnostics_new(lasting));
    settings.is_hasty = true;
  }
  Snapshot *snapshot = input_snapshot(arena, example->before);
  Workspace *workspace =
      workspace_open(arena, snapshot_tree(snapshot), &settings, WORKSPACE_BUDGET);
  Program *program = program_open(workspace, request_within(arena), snapshot);
  const Migration *migration = migrate(program, rule);
  g_assert_true(migration || diagnostics_failed(program_diagnostics(program)));
  if (migration)
    prove(migration);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  const Source *source = input_source(arena, "rule.yaml", data, size);
  Diagnostics *diagnostics = diagnostics_new(arena);
  const Rule *rule = rule_parse(arena, source, diagnostics);
  g_assert_true(rule || diagnostics_failed(diagnostics));
  EACH(const Example, example, rule ? rule->examples : NULL)
    plan_example(arena, rule, example);
  const Value *top = rule ? NULL : document_parse_versioned(arena, source, "1", diagnostics);
  if (top && (value_get(top, "links") || value_get(top, "contexts") || value_get(top, "owners")))
    link_table_extend(link_table_new(arena, diagnostics), top, diagnostics);
  EACH(const Diagnostic, diagnostic, diagnostics->items)
    g_assert_true(!diagnostic->place.source ||
                  place_end(diagnostic->place) <= diagnostic->place.source->length);
  return 0;
}
