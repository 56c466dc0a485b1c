#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/arena.h"

// Holds the mutex until the end of the block.
#define HOLD_LOCK(mutex) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(mutex)

typedef void (*Job)(void *item, void *context);

// Runs `job` on each item, on all cores, and waits. `title` names the work for progress reports and
// timings; it is NULL for work that is always quick.
void parallel_each(const char *title, const GPtrArray *items, Job job, void *context);

// The same for `count` small items, of which a job gets those from `first` to before `end`. It must
// not wait for other runs.
typedef void (*RunJob)(guint first, guint end, void *context);
void parallel_runs(const char *title, guint count, RunJob job, void *context);

// Runs `job` on each item on the other cores, while this thread does `own(context)`.
void parallel_beside(const GPtrArray *items, Job job, void (*own)(void *context), void *context);

// Starts `job` on each item, each on a thread of its own. The arena waits for them before it ends.
void parallel_start(Arena *arena, const GPtrArray *items, Job job, void *context);

// Called, by one thread at a time, whenever titled work advances.
typedef void (*ProgressReporter)(const char *title, unsigned done, unsigned total);
void parallel_report_progress_to(ProgressReporter reporter);

// The same for work that runs in order.
void progress_report(const char *title, unsigned done, unsigned total);

#endif
