#include "base/timings.h"

#include "base/parallel.h"

#include <string.h>

static GMutex lock;
static struct {
  Arena *arena; // NULL until they start.
  unsigned totals[WORK_KIND_COUNT];
  GHashTable *files[WORK_KIND_COUNT];
  GPtrArray *phases;
} timings;

void timings_start(void) {
  HOLD_LOCK(&lock);
  g_clear_pointer(&timings.arena, arena_free);
  timings.arena = arena_new();
  timings.phases = arena_list(timings.arena);
  for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++) {
    timings.totals[kind] = 0;
    timings.files[kind] = arena_table(timings.arena);
  }
}

void timings_count(WorkKind kind, const char *path) {
  if (!timings.arena)
    return;
  HOLD_LOCK(&lock);
  timings.totals[kind]++;
  g_hash_table_add(timings.files[kind], (char *)path);
}

unsigned timings_total(WorkKind kind) { return timings.totals[kind]; }
unsigned timings_files(WorkKind kind) { return g_hash_table_size(timings.files[kind]); }
const GPtrArray *timings_phases(void) { return timings.phases; }

void timings_add(const char *title, int64_t start) {
  if (!timings.arena || !title)
    return;
  HOLD_LOCK(&lock);
  int64_t spent = g_get_monotonic_time() - start;
  EACH(Phase, phase, timings.phases)
    if (!strcmp(phase->title, title)) {
      phase->microseconds += spent;
      return;
    }
  g_ptr_array_add(timings.phases, ARENA_KEEP(timings.arena, Phase, title, spent));
}
