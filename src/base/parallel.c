#include "base/parallel.h"

#include "base/timings.h"
#include "system/pool.h"

enum { ITEMS_PER_RUN = 128 };

typedef struct {
  const char *title;
  Job job;
  void *context;
  unsigned done, total;
  GMutex lock;
} Work;

static ProgressReporter progress_reporter;

void parallel_report_progress_to(ProgressReporter reporter) { progress_reporter = reporter; }

void progress_report(const char *title, unsigned done, unsigned total) {
  if (progress_reporter)
    progress_reporter(title, done, total);
}

static void report(Work *work, unsigned finished) {
  if (!work->title)
    return;
  g_mutex_lock(&work->lock);
  work->done += finished;
  progress_report(work->title, work->done, work->total);
  g_mutex_unlock(&work->lock);
}

static void run(void *item, void *data) {
  Work *work = data;
  work->job(item, work->context);
  report(work, 1);
}

void parallel_each(const char *title, const GPtrArray *items, Job job, void *context) {
  if (items->len == 0)
    return;
  int64_t start = g_get_monotonic_time();
  Work work = {.title = title, .job = job, .context = context, .total = items->len};
  g_mutex_init(&work.lock);
  report(&work, 0);
  // One job more than there are cores would otherwise run alone, after all the others.
  guint most = g_get_num_processors();
  guint threads = items->len <= most + 1 ? items->len : most;
  Pool *pool = pool_new(run, &work, threads);
  EACH(void, item, items)
    pool_push(pool, item);
  pool_finish(pool);
  g_mutex_clear(&work.lock);
  timings_add(title, start);
}

typedef struct {
  guint first, end;
  RunJob job;
} Run;

// Work that is started early is the longest, so short runs leave it its cores.
static struct {
  GMutex lock;
  GCond freed;
  guint count, for_runs, for_started;
} cores;

static void give_core_back(guint *taken) {
  HOLD_LOCK(&cores.lock);
  --*taken;
  g_cond_broadcast(&cores.freed);
}

static void do_run(void *item, void *context) {
  const Run *own = item;
  g_mutex_lock(&cores.lock);
  cores.count = cores.count ? cores.count : g_get_num_processors();
  while (cores.for_runs && cores.for_runs + cores.for_started >= cores.count)
    g_cond_wait(&cores.freed, &cores.lock);
  cores.for_runs++;
  g_mutex_unlock(&cores.lock);
  own->job(own->first, own->end, context);
  give_core_back(&cores.for_runs);
}

void parallel_runs(const char *title, guint count, RunJob job, void *context) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *runs = arena_list(scratch);
  for (guint first = 0; first < count; first += ITEMS_PER_RUN)
    g_ptr_array_add(runs, ARENA_KEEP(scratch, Run, first, MIN(first + ITEMS_PER_RUN, count), job));
  parallel_each(title, runs, do_run, context);
}

void parallel_beside(const GPtrArray *items, Job job, void (*own)(void *context), void *context) {
  Pool *pool = pool_new(job, context, MAX(g_get_num_processors(), 2) - 1);
  EACH(void, item, items)
    pool_push(pool, item);
  own(context);
  pool_finish(pool);
}

static void run_started(void *item, void *data) {
  const Work *work = data;
  g_mutex_lock(&cores.lock);
  cores.for_started++;
  g_mutex_unlock(&cores.lock);
  work->job(item, work->context);
  give_core_back(&cores.for_started);
}

void parallel_start(Arena *arena, const GPtrArray *items, Job job, void *context) {
  Pool *pool =
      pool_new(run_started, ARENA_KEEP(arena, Work, .job = job, .context = context), items->len);
  EACH(void, item, items)
    pool_push(pool, item);
  arena_own(arena, pool, pool_finish);
}
