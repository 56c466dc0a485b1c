#include "program/passing.h"

#include "base/checkpoint.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "td-sema/bind.h"

// Enough for the syntax of the files that all targets share.
enum { SHARED_SYNTAX_BUDGET = 16 << 20 };

typedef struct {
  Arena *arena;
  TdPrelude bound;
  const Evaluation *evaluation;
  const Checkpoint *checkpoint;
} Prelude;

typedef struct {
  Program *program;
  Store *store;
  PassingVisitor visit;
  void *context;
  GPtrArray *idle; // The preludes that no thread is using, the latest last.
  GMutex lock;     // Guards that.
} Passing;

static const TdFile *parse(void *project, const Source *source) {
  return td_project_file(project, source);
}

static TdReader reader_in(Arena *arena, const Passing *passing) {
  Snapshot *snapshot = program_snapshot(passing->program);
  TdOptions options = {.dialect = program_dialect(passing->program)};
  return (TdReader){snapshot, options.dialect, parse,
                    td_project_new(arena, passing->store, snapshot, options)};
}

// The first file outside the root's folder, if nothing but includes leads to it; else NULL.
static const Source *prelude_of(const TdReader *reader, const TdRootOutline *outline) {
  const Source *source = outline->sources->pdata[0];
  for (guint depth = 0; source && depth < outline->sources->len; depth++) {
    if (!path_is_under(source->path, path_folder(outline->spec.path)))
      return source;
    const TdFile *file = reader->parse(reader->context, source);
    const TdNode *first = file->nodes + 1;
    if (file->nodes->size == 1 || first->kind != TD_INCLUDE || file->errors->len)
      return NULL;
    source = td_include_resolve(reader->snapshot, &outline->spec, source->path,
                                place_intern(td_content(file, td_child(first, TD_AS_VALUE))));
  }
  return NULL;
}

static Prelude *prelude_new(const Passing *passing, const TdRootSpec *spec, const Source *source) {
  Arena *holder = arena_new();
  TdReader reader = reader_in(holder, passing);
  Arena *state = arena_child(holder);
  Prelude *prelude =
      ARENA_KEEP(holder, Prelude, holder, td_bind_prelude(state, &reader, spec, source));
  EvOptions options = {.request = program_request(passing->program)};
  prelude->evaluation = ev_evaluate(state, prelude->bound.root, options, diagnostics_new(state));
  prelude->checkpoint = checkpoint_take(holder, state);
  return prelude;
}

static void prelude_free(void *prelude) { arena_free(((Prelude *)prelude)->arena); }

static Prelude *take_idle(Passing *passing, const TdRootSpec *spec, const Source *source) {
  HOLD_LOCK(&passing->lock);
  for (guint i = passing->idle->len; i-- > 0;)
    if (td_prelude_serves(((Prelude *)passing->idle->pdata[i])->bound,
                          program_snapshot(passing->program), spec, source))
      return g_ptr_array_steal_index(passing->idle, i);
  return NULL;
}

static void put_back(Passing *passing, Prelude *prelude) {
  checkpoint_restore(prelude->checkpoint);
  HOLD_LOCK(&passing->lock);
  g_ptr_array_add(passing->idle, prelude);
  if (passing->idle->len > g_get_num_processors())
    g_ptr_array_remove_index(passing->idle, 0);
}

static void pass_root(void *item, void *context) {
  const TdRootOutline *outline = item;
  const TdRootSpec *spec = &outline->spec;
  Passing *passing = context;
  g_autoptr(Arena) scratch = arena_new();
  TdReader reader = reader_in(scratch, passing);
  EvOptions options = {.request = program_request(passing->program)};
  const Source *source = prelude_of(&reader, outline);
  Prelude *prelude = source ? take_idle(passing, spec, source) : NULL;
  if (source && !prelude)
    prelude = prelude_new(passing, spec, source);
  const Evaluation *evaluation = NULL;
  if (!prelude)
    evaluation =
        ev_evaluate(scratch, td_bind(scratch, &reader, spec), options, diagnostics_new(scratch));
  else if (prelude->evaluation)
    evaluation =
        ev_continue(prelude->evaluation, td_bind_rest(prelude->bound, &reader, spec), options);
  passing->visit(outline, evaluation, passing->context);
  if (prelude)
    put_back(passing, prelude);
}

static size_t bytes_of(const TdRootOutline *outline) {
  size_t bytes = 0;
  EACH(const Source, source, outline->sources)
    bytes += source->length;
  return bytes;
}

static int larger_first(const void *a, const void *b) {
  size_t first = bytes_of(*(TdRootOutline *const *)a);
  size_t second = bytes_of(*(TdRootOutline *const *)b);
  return (first < second) - (first > second);
}

void passing_each(Program *program, const GPtrArray *outlines, PassingVisitor visit,
                  void *context) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GPtrArray) idle = g_ptr_array_new_with_free_func(prelude_free);
  GPtrArray *ordered = arena_list(scratch);
  g_ptr_array_extend(ordered, (GPtrArray *)outlines, NULL, NULL);
  g_ptr_array_sort(ordered, larger_first);
  parallel_each(
      "Evaluating other roots", ordered, pass_root,
      &(Passing){program, store_new(scratch, SHARED_SYNTAX_BUDGET), visit, context, idle});
}
