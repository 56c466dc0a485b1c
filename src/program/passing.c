#include "program/passing.h"

#include "base/checkpoint.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/timings.h"
#include "td-sema/bind.h"

// Enough for the syntax of the files that all targets share.
enum { SHARED_SYNTAX_BUDGET = 16 << 20 };

static const char title[] = "Evaluating other roots";

typedef struct {
  Arena *arena;
  TdPrelude bound;
  const Evaluation *evaluation;
  const Checkpoint *checkpoint;
} Prelude;

struct Passing {
  Arena *arena;
  Program *program;
  Store *store;
  PassingVisitor visit;
  void *context;
  GPtrArray *queue; // The outlines that no thread has taken, the largest last.
  GPtrArray *idle;  // The preludes that no thread is using, the latest last.
  GMutex lock;      // Guards those two.
  guint total;
  int is_awaited;
};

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

static void pass_root(Passing *passing, const TdRootOutline *outline) {
  const TdRootSpec *spec = &outline->spec;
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

static int smaller_first(const void *a, const void *b) {
  size_t first = bytes_of(*(TdRootOutline *const *)a);
  size_t second = bytes_of(*(TdRootOutline *const *)b);
  return (first > second) - (first < second);
}

static const TdRootOutline *take_next(Passing *passing) {
  HOLD_LOCK(&passing->lock);
  guint count = passing->queue->len;
  if (g_atomic_int_get(&passing->is_awaited))
    progress_report(title, passing->total - count, passing->total);
  return count ? g_ptr_array_steal_index(passing->queue, count - 1) : NULL;
}

static void pass_all(void *passing, void *unused) {
  (void)unused;
  for (const TdRootOutline *outline; (outline = take_next(passing));)
    pass_root(passing, outline);
}

static void passing_stop(void *data) {
  Passing *passing = data;
  g_mutex_lock(&passing->lock);
  g_ptr_array_set_size(passing->queue, 0);
  g_mutex_unlock(&passing->lock);
  g_clear_pointer(&passing->arena, arena_free);
}

Passing *passing_start(Arena *arena, Program *program, const GPtrArray *outlines,
                       PassingVisitor visit, void *context) {
  Arena *own = arena_new();
  GPtrArray *idle = g_ptr_array_new_with_free_func(prelude_free);
  Passing *passing =
      ARENA_KEEP(arena, Passing, .arena = own, .program = program,
                 .store = store_new(own, SHARED_SYNTAX_BUDGET), .visit = visit, .context = context,
                 .total = outlines->len, .queue = arena_list(arena),
                 .idle = arena_own(own, idle, (GDestroyNotify)g_ptr_array_unref));
  g_ptr_array_extend(passing->queue, (GPtrArray *)outlines, NULL, NULL);
  g_ptr_array_sort(passing->queue, smaller_first);
  GPtrArray *alone = arena_list(own);
  g_ptr_array_add(alone, passing);
  parallel_start(own, alone, pass_all, NULL);
  return arena_own(arena, passing, passing_stop);
}

void passing_finish(Passing *passing) {
  // The thread that was started has one core already.
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  for (guint core = 1; core < g_get_num_processors(); core++)
    g_ptr_array_add(others, passing);
  int64_t start = g_get_monotonic_time();
  g_atomic_int_set(&passing->is_awaited, true);
  parallel_each(NULL, others, pass_all, NULL);
  g_clear_pointer(&passing->arena, arena_free);
  timings_add(title, start);
}
