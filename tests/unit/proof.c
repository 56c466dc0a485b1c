#include "verify/proof.h"

#include "base/timings.h"
#include "base/words.h"
#include "program/evaluations.h"
#include "toy.h"

#include <string.h>

static Migration *plan_rename(Program *program, const char *old, const char *new,
                              Selector selector) {
  Step *step = ARENA_NEW(program_arena(program), Step);
  *step = (Step){STEP_RENAME, intern_string(old), intern_string(new), .selector = selector};
  Rule *rule = ARENA_NEW(program_arena(program), Rule);
  rule->steps = arena_list(program_arena(program));
  g_ptr_array_add(rule->steps, step);
  return migrate(program, rule);
}

static Migration without(const Migration *whole, const Finding *dropped) {
  Plan *plan = plan_new(program_arena(whole->before));
  EACH(const Source, source, plan_sources(whole->renames))
    EACH(const Edit, edit, plan_edits(whole->renames, source))
      if (place_compare(edit->place, dropped->place) != 0)
        plan_add(plan, edit->place, edit->text);
  Program *after = program_after(whole->before, plan);
  return (Migration){whole->rule, whole->before, after, after, plan};
}

static void refuses_a_plan_that_lacks_any_one_edit(void) {
  g_autoptr(Arena) arena = arena_new();
  Program *program = open_toy(arena);
  const Migration *whole = plan_rename(program, "Lat", "Latency", (Selector){.scope = "ToyInst"});
  g_assert_cmpuint(prove(whole)->len, ==, 1);
  g_assert_false(diagnostics_failed(program_diagnostics(program)));

  unsigned tried = 0;
  EACH(const Finding, finding, whole->findings) {
    bool is_string = place_text(finding->place)[-1] == '"';
    if (finding->kind != FINDING_EDIT ||
        language_of(finding->place.source->path) != LANGUAGE_TABLEGEN || is_string)
      continue;
    program_diagnostics(program)->worst = SEVERITY_NOTE;
    Migration partial = without(whole, finding);
    prove(&partial);
    g_assert_true(diagnostics_failed(program_diagnostics(program)));
    tried++;
  }
  g_assert_cmpuint(tried, ==, 3);
}

// The root still evaluates without this edit, as the name then means the global.
static void names_the_record_and_the_field_that_differ(void) {
  static const char text[] =
      "defvar size = 1; class C<int size> { int Bytes = size; } def R : C<2>;";
  g_autoptr(Arena) arena = arena_new();
  Program *toy = open_toy(arena);
  Plan *rewrite = plan_new(arena);
  plan_add(rewrite, source_whole(snapshot_read(program_snapshot(toy), "Toy.td")), text);
  Program *program = program_after(toy, rewrite);
  const Migration *whole = plan_rename(program, "size", "count", (Selector){.kind = KIND_ARGUMENT});
  const Finding *use = whole->findings->pdata[whole->findings->len - 1];
  Migration partial = without(whole, use);
  prove(&partial);
  const Diagnostic *first = program_diagnostics(program)->items->pdata[0];
  g_assert_cmpstr(
      first->message, ==,
      "the rename would change the record 'R' of Toy.td: the field 'Bytes' is 1; it was 2");
}

// Whether the proof passes a plan that respells those `Old`s of the text whose bits are set.
static bool passes(const char *text, unsigned chosen, const char *new, unsigned evaluations) {
  g_autoptr(Arena) arena = arena_new();
  Program *toy = open_toy(arena);
  Plan *rewrite = plan_new(arena);
  plan_add(rewrite, source_whole(snapshot_read(program_snapshot(toy), "Toy.td")), text);
  Program *program = program_after(toy, rewrite);
  Plan *plan = plan_new(arena);
  Place whole = source_whole(snapshot_read(program_snapshot(program), "Toy.td"));
  EACH(const Place, place, word_places(arena, whole, "Old")) {
    if (chosen & 1)
      plan_add(plan, *place, new);
    chosen >>= 1;
  }
  evaluation_of(program, arena, traced_roots_for(program, NULL, "Toy.td")->pdata[0], TRACE_ALL);
  Program *after = program_after(program, plan);
  timings_start();
  prove(&(Migration){ARENA_NEW(arena, Rule), program, after, after, plan});
  g_assert_cmpuint(timings_total(WORK_EVALUATION), ==, evaluations);
  return !diagnostics_failed(program_diagnostics(program));
}

static void spares_an_evaluation_only_for_a_hidden_name(void) {
  static const char plain[] = "class C; def Old : C; def Twin : C; def U { C c = Old; C d = Old; }";
  g_assert_true(passes(plain, 7, "New", 0));
  for (unsigned chosen = 1; chosen < 7; chosen++)
    g_assert_false(passes(plain, chosen, "New", 1));
  g_assert_false(passes(plain, 7, "Twin", 1));
  g_assert_false(passes(plain, 4, "Twin", 1));

  static const char field[] =
      "class C { int Old = 1; } let Old = 2 in def A : C; def U { int n = A.Old; }";
  g_assert_true(passes(field, 7, "New", 0));
  for (unsigned chosen = 1; chosen < 7; chosen++)
    g_assert_false(passes(field, chosen, "New", 1));

  static const char *const traps[] = {
      "class C { int n = !size(NAME); } def Old : C;",
      "class C { int n = !size(NAME); } class D : C; let n = 1 in def X : D; def Old : D;",
      "def Old; def U { int n = !size(\"\" # !cast<string>(Old)); }",
      "def Old; def U { int n = !size(!repr(Old)); }",
      "class C; def Old : C; def U { C c = !cast<C>(\"O\" # \"ld\"); }",
      "class C; def Old : C; def U { bit b = !exists<C>(\"O\" # \"ld\"); }",
      "class C; def Old : C; def U { bit b = !exists<C>(\"Ne\" # \"wer\"); }",
      "class C; def Old : C; def U { int n = !size(!instances<C>(\"^O\")); }",
      "class C { int Old = 1; } def A : C; def U { int n = !size(!repr(A)); }",
      "class C { int Old = 1; } class D { int Newer = 2; } def U : C, D;",
      "defvar Old = 1; def U { int n = !size(\"\" # Old); }",
      "defvar Old = 1; def \"Ne\" # \"wer\"; def U { dag d = (Newer); }",
      "multiclass M { def Old; } defm X : M; def U { dag d = (XOld); }",
      "def Old; def \"Ne\" # \"wer\";",
      "class C; def Old : C; class D<C Newer> { C c = Old; } def E : C; def U : D<E>;"};
  for (size_t i = 0; i < G_N_ELEMENTS(traps); i++)
    if (passes(traps[i], ~0U, "Newer", 1))
      g_test_fail_printf("passes: %s", traps[i]);
}

typedef struct {
  Program *program;
  GHashTable *seen;
} FieldCheck;

static void check_field(void *context, TdSite name, const EvField *field) {
  FieldCheck *check = context;
  g_hash_table_add(check->seen, (TdNode *)name.node);
  const Usage *usage = program_usage(check->program, field->name, LANGUAGE_TABLEGEN);
  const Symbol *symbol = usage_symbol_at(usage, td_site_place(name));
  if (!symbol || symbol != usage_symbol_at(usage, td_site_place(field->decl->site)))
    g_test_fail_printf("%s:%u: the binder takes '%s' for another field",
                       name.unit->file->source->path, place_line(td_site_place(name)), field->name);
}

static void expect_name(void *name, void *fields, void *search) {
  (void)fields;
  search_expect(search, name);
}

static void fields_are_the_symbols_of_the_binder(const void *folder) {
  g_autoptr(Arena) arena = arena_new();
  Settings settings = settings_new(arena, diagnostics_new(arena));
  Workspace *workspace =
      workspace_open(arena, ARENA_KEEP(arena, WorkTree, folder, ""), &settings, 0);
  Program *program = program_open(workspace, request_within(arena), NULL);
  FieldCheck check = {program, arena_table(arena)};
  GPtrArray *sources = arena_list(arena);
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN))
    g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(program), path));
  EACH(const TdRoot, root, td_project_roots(program_td(program), sources))
    g_hash_table_foreach(root->fields, expect_name, program_search(program));
  EACH(const TdRoot, root, td_project_roots(program_td(program), sources)) {
    g_autoptr(Arena) scratch = arena_new();
    ev_evaluate(scratch, root, (EvOptions){.context = &check, .on_field = check_field},
                diagnostics_new(scratch));
  }
  g_assert_cmpuint(g_hash_table_size(check.seen), >, 1000);
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, NULL);
  g_test_add_func("/proof/lacking-edit", refuses_a_plan_that_lacks_any_one_edit);
  g_test_add_func("/proof/difference", names_the_record_and_the_field_that_differ);
  g_test_add_func("/proof/respelling", spares_an_evaluation_only_for_a_hidden_name);
  g_test_add_data_func("/proof/fields", "/usr/include/llvm-19",
                       fields_are_the_symbols_of_the_binder);
  return g_test_run();
}
