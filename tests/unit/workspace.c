// What a workspace keeps from one request to the next, and what it does not.

#include "system/system.h"
#include "toy.h"

#include "base/parallel.h"
#include "base/scratch.h"
#include "base/timings.h"
#include "program/evaluations.h"
#include "program/passing.h"
#include "refactor/rename/references.h"
#include "td-eval/print.h"
#include "verify/proof.h"

#include <malloc.h>
#include <string.h>
#include <utime.h>

#ifdef __SANITIZE_ADDRESS__
#define HAS_OWN_ALLOCATOR
#elif defined __SANITIZE_THREAD__
#define HAS_OWN_ALLOCATOR
#endif

static size_t bytes_in_use(void) {
#ifdef HAS_OWN_ALLOCATOR
  extern size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT
  return __sanitizer_get_current_allocated_bytes();
#else
  return mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
}

static const char root[] =
    "include \"Base.td\"\nmulticlass Forms { def _rr : Inst; def _ri : Inst; }\n"
    "defm ADD : Forms;\ndef Alias { Inst Of = !cast<Inst>(\"ADD_rr\"); }\n";

// A file that was saved just now is not trusted to stay as it is.
static void save(Arena *arena, const char *folder, const char *name, const char *text) {
  static time_t clock;
  const char *file = path_join(folder, name);
  g_assert_null(scratch_write(arena, file, text, strlen(text)));
  clock++;
  g_assert_cmpint(utime(file, &(struct utimbuf){clock, clock}), ==, 0);
}

static const char *small_tree(Arena *arena) {
  const char *folder = scratch_make(arena, diagnostics_new(arena));
  arena_own(arena, (char *)folder, (GDestroyNotify)scratch_remove);
  save(arena, folder, "Root.td", root);
  save(arena, folder, "Base.td", "class Inst;\n");
  save(arena, folder, "Other.td", "def Apart;\n");
  save(arena, folder, "Core.h", "struct Core { bool isFast(); };\n");
  save(arena, folder, "Core.cpp", "#include \"Core.h\"\nbool run(Core c) { return c.isFast(); }\n");
  save(arena, folder, "Idle.cpp", "#include \"Core.h\"\n");
  save(arena, folder, "notes.txt", "Nothing\n");
  return folder;
}

// The number of edits; 0 if it is refused.
static unsigned rename_in(Program *program, const char *old, const char *new) {
  Arena *arena = program_arena(program);
  GPtrArray *steps = arena_list(arena);
  g_ptr_array_add(steps,
                  ARENA_KEEP(arena, Step, STEP_RENAME, intern_string(old), intern_string(new)));
  const Migration *migration = migrate(program, rule_of_steps(arena, steps));
  if (migration)
    prove(migration);
  return !migration || diagnostics_failed(program_diagnostics(program))
             ? 0
             : findings_count(migration->findings, FINDING_EDIT);
}

static unsigned rename_once(Workspace *workspace, const char *old, const char *new) {
  g_autoptr(Request) request = request_new();
  timings_start();
  return rename_in(program_open(workspace, request, NULL), old, new);
}

static void evaluates_each_version_once(void) {
  g_autoptr(Arena) arena = arena_new();
  Workspace *workspace = toy_workspace(arena, small_tree(arena), WORKSPACE_BUDGET);
  g_assert_cmpuint(rename_once(workspace, "ADD", "SUM"), ==, 2);
  g_assert_cmpuint(timings_total(WORK_EVALUATION), ==, 2);
  g_assert_cmpuint(timings_total(WORK_BIND), ==, 2);
  g_assert_cmpuint(timings_total(WORK_PARSE), ==, 3);
  g_assert_cmpuint(timings_total(WORK_CXX_PARSE), ==, 0);
  g_assert_cmpuint(rename_once(workspace, "ADD", "SUM"), ==, 2);
  g_assert_cmpuint(
      timings_total(WORK_EVALUATION) + timings_total(WORK_BIND) + timings_total(WORK_PARSE), ==, 0);
}

static void reads_and_parses_only_what_has_changed(void) {
  g_autoptr(Arena) arena = arena_new();
  const char *folder = small_tree(arena);
  Workspace *workspace = toy_workspace(arena, folder, WORKSPACE_BUDGET);
  g_assert_cmpuint(rename_once(workspace, "isFast", "isQuick"), ==, 2);
  g_assert_cmpuint(timings_total(WORK_READ), ==, 7);
  g_assert_cmpuint(timings_files(WORK_READ), ==, 7);
  g_assert_cmpuint(timings_total(WORK_CXX_PARSE), >, 0);
  g_assert_cmpuint(rename_once(workspace, "isFast", "isQuick"), ==, 2);
  g_assert_cmpuint(timings_total(WORK_CXX_PARSE), ==, 0);
  unsigned needed = timings_total(WORK_READ);
  g_assert_cmpuint(needed, <, 7);

  save(arena, folder, "Idle.cpp",
       "#include \"Core.h\"\nbool idle(Core c) { return c.isFast(); }\n");
  g_assert_cmpuint(rename_once(workspace, "isFast", "isQuick"), ==, 3);
  g_assert_cmpuint(timings_total(WORK_READ), ==, needed + 1);
  save(arena, folder, "Core.cpp", "struct Own { bool Fast(); };\n");
  g_assert_cmpuint(rename_once(workspace, "isFast", "isQuick"), ==, 2);
}

static void answers_alike_with_no_budget(void) {
  g_autoptr(Arena) arena = arena_new();
  Workspace *workspace = toy_workspace(arena, small_tree(arena), 0);
  for (int round = 0; round < 2; round++) {
    g_assert_cmpuint(rename_once(workspace, "ADD", "SUM"), ==, 2);
    g_assert_cmpuint(timings_total(WORK_PARSE), ==, 3);
  }
}

// The second comparison of a stored evaluation must not trust the first.
static void proves_each_plan_anew(void) {
  g_autoptr(Arena) arena = arena_new();
  const char *folder = small_tree(arena);
  save(arena, folder, "Base.td", "class Inst { int Size = !size(NAME); }\n");
  Workspace *workspace = toy_workspace(arena, folder, WORKSPACE_BUDGET);
  for (int round = 0; round < 3; round++) {
    g_assert_cmpuint(rename_once(workspace, "ADD", "SUM"), ==, 2);
    g_assert_cmpuint(rename_once(workspace, "ADD", "PLUS"), ==, 0);
  }
}

static void stores_nothing_of_a_cancelled_request(void) {
  g_autoptr(Arena) arena = arena_new();
  Workspace *workspace = toy_workspace(arena, small_tree(arena), WORKSPACE_BUDGET);
  Request *request = request_within(arena);
  Program *program = program_open(workspace, request, NULL);
  const TdRoot *bound = traced_roots_for(program, NULL, "Root.td")->pdata[0];
  request_cancel(request);
  g_assert_null(evaluation_of(program, arena, bound, TRACE_ALL)->evaluation);
  timings_start();
  g_assert_cmpuint(rename_in(program, "isFast", "isQuick"), ==, 0);
  g_assert_cmpuint(timings_total(WORK_CXX_PARSE), ==, 0);
  g_assert_cmpuint(rename_once(workspace, "ADD", "SUM"), ==, 2);
  g_assert_cmpuint(rename_once(workspace, "isFast", "isQuick"), ==, 2);
}

static void *cancel_soon(void *request) {
  g_usleep((gulong)g_test_rand_int_range(0, 20000));
  request_cancel(request);
  return NULL;
}

static void may_be_cancelled_at_any_moment(void) {
  g_autoptr(Arena) arena = arena_new();
  const char *folder = small_tree(arena);
  for (int round = 0; round < 20; round++) {
    Workspace *workspace = toy_workspace(arena, folder, WORKSPACE_BUDGET);
    g_autoptr(Request) request = request_new();
    GThread *thread = g_thread_new("cancel", cancel_soon, request);
    unsigned edits = rename_in(program_open(workspace, request, NULL), "ADD", "SUM");
    g_thread_join(thread);
    g_assert_true(edits == 0 || edits == 2);
    g_assert_cmpuint(rename_once(workspace, "ADD", "SUM"), ==, 2);
  }
}

static void stays_flat_over_200_edits(void) {
  enum { BUDGET = 16 << 20, EDITS = 200, SLACK = 1 << 20 };
  g_autoptr(Arena) arena = arena_new();
  const char *folder = small_tree(arena);
  Workspace *workspace = toy_workspace(arena, folder, BUDGET);
  size_t peaks[2] = {0};
  for (unsigned edit = 0; edit < EDITS; edit++) {
    g_autoptr(Request) request = request_new();
    GString *text = g_string_append(arena_string(request_arena(request)), root);
    for (unsigned use = 0; use <= edit % 5; use++)
      g_string_append_printf(text, "def Use%u : Inst { int Edit = %u; }\n", use, edit);
    g_string_append_printf(text, "// %*s\n", 50000, "");
    save(request_arena(request), folder, "Root.td", text->str);
    Program *program = program_open(workspace, request, NULL);
    Place class = {snapshot_read(program_snapshot(program), "Base.td"), (uint32_t)strlen("class ")};
    References references =
        references_of(program, group_of_symbol(program, symbol_at(program, class)));
    g_assert_cmpuint(references.items->len, ==, 6 + edit % 5);
    g_assert_cmpuint(rename_in(program, "ADD", "SUM"), ==, 2);
    peaks[edit >= EDITS / 2] = MAX(peaks[edit >= EDITS / 2], bytes_in_use());
  }
  g_assert_cmpuint(peaks[0], >, BUDGET / 2);
  g_assert_cmpuint(peaks[1], <, peaks[0] + SLACK);
}

static char *records_of(const Evaluation *evaluation) {
  GString *text = g_string_new(evaluation ? "" : "fails");
  EACH(const EvRecord, def, evaluation ? evaluation->defs : NULL)
    ev_print_record(text, def);
  return g_string_free(text, false);
}

static void note_records(const TdRootOutline *outline, const Evaluation *evaluation, void *found) {
  static GMutex lock;
  HOLD_LOCK(&lock);
  g_hash_table_insert(found, (TdRootOutline *)outline, records_of(evaluation));
}

// The roots reuse names, complete the prelude's class each in its own way, and one fails halfway.
static void shares_a_prelude_without_a_trace(void) {
  enum { ROOTS = 24 };
  static const char *const endings[] = {
      "class Late<int n> { int N = n; }\ndef A : Late<1>;\n",
      "class Late : Inst { string S = NAME; }\ndef A : Late;\n#define WIDE\n",
      "class Own<Box b> { list<Box> L = [b]; }\ndef : Own<Box<7>>;\ndef : Own<Box<8>>;\n",
      "class Own;\ndefm A : Forms, Own;\n#ifdef WIDE\ndef Wide;\n#endif\n",
      "def A : Box<1>;\ndef A;\n",
      "include \"shared/Prelude.td\"\ndefvar A = Box<9>.N;\ndef B : Box<A>;\n"};
  g_autoptr(Arena) arena = arena_new();
  const char *folder = small_tree(arena);
  save(arena, folder, "shared/Prelude.td",
       "#ifndef PRELUDE\n#define PRELUDE\ninclude \"Base.td\"\nclass Late;\n"
       "class Box<int n> { int N = n; }\nmulticlass Forms { def _rr : Inst; }\n"
       "def First { Box B = Box<7>; }\n#endif\n");
  save(arena, folder, "t5/Base.td", "class Inst { bit IsOwn = 1; }\ndef OfOwnBase;\n");
  for (size_t i = 0; i < ROOTS; i++)
    save(arena, folder, arena_printf(arena, "t%zu/T.td", i),
         arena_printf(arena, "include \"shared/Prelude.td\"\n%s",
                      endings[i % G_N_ELEMENTS(endings)]));
  Workspace *workspace = toy_workspace(arena, folder, WORKSPACE_BUDGET);
  Program *program = program_open(workspace, request_within(arena), NULL);
  const GPtrArray *outlines = td_project_outlines(program_td(program));
  g_autoptr(GHashTable) found = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  passing_finish(passing_start(program_arena(program), program, outlines, note_records, found));
  g_assert_cmpuint(outlines->len, >=, ROOTS);
  ListCursor roots = {td_project_bind(program_td(program), outlines)};
  EACH(const TdRootOutline, outline, outlines) {
    g_autofree char *alone = records_of(
        evaluation_of(program, program_arena(program), list_next(&roots), TRACE_NONE)->evaluation);
    g_assert_cmpstr(g_hash_table_lookup(found, outline), ==, alone);
  }
}

int main(int count, char **arguments) {
  system_start(*arguments);
  g_test_init(&count, &arguments, NULL);
  g_test_add_func("/workspace/evaluations", evaluates_each_version_once);
  g_test_add_func("/workspace/changed", reads_and_parses_only_what_has_changed);
  g_test_add_func("/workspace/no-budget", answers_alike_with_no_budget);
  g_test_add_func("/workspace/proof", proves_each_plan_anew);
  g_test_add_func("/workspace/cancelled", stores_nothing_of_a_cancelled_request);
  g_test_add_func("/workspace/cancelled-meanwhile", may_be_cancelled_at_any_moment);
  g_test_add_func("/workspace/flat", stays_flat_over_200_edits);
  g_test_add_func("/workspace/prelude", shares_a_prelude_without_a_trace);
  return g_test_run();
}
