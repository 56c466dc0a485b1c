// The time and the work of the process, for --timings and for tests. Any thread may call.
#ifndef BASE_TIMINGS_H
#define BASE_TIMINGS_H

#include "base/arena.h"

typedef enum {
  WORK_READ,       // A file was read from disk.
  WORK_PARSE,      // A TableGen file was parsed.
  WORK_BIND,       // A root was bound.
  WORK_EVALUATION, // A root was evaluated.
  WORK_CXX_PARSE,  // libclang parsed a file.
  WORK_KIND_COUNT
} WorkKind;

typedef struct {
  const char *title;
  int64_t microseconds;
} Phase;

// Nothing is kept until this is called. Calling it again starts afresh.
void timings_start(void);

// `path` is interned.
void timings_count(WorkKind kind, const char *path);
unsigned timings_total(WorkKind kind);
unsigned timings_files(WorkKind kind);

// Adds the time since `start`, which is from `g_get_monotonic_time`, to the phase of that title.
void timings_add(const char *title, int64_t start);

// Each `Phase *`, in the order in which they first ended.
const GPtrArray *timings_phases(void);

#endif
