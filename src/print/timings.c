#include "print/timings.h"

#include "base/timings.h"

#include <stdio.h>

static const struct {
  const char *title, *key;
} kinds[WORK_KIND_COUNT] = {[WORK_READ] = {"Files read", "reads"},
                            [WORK_PARSE] = {"TableGen parses", "parses"},
                            [WORK_BIND] = {"Roots bound", "binds"},
                            [WORK_EVALUATION] = {"Evaluations", "evaluations"},
                            [WORK_CXX_PARSE] = {"C++ parses", "cxx_parses"}};

static double seconds(int64_t microseconds) { return (double)microseconds / G_USEC_PER_SEC; }

void print_timings(int64_t start) {
  EACH(const Phase, phase, timings_phases())
    fprintf(stderr, "%-32s%8.3f s\n", phase->title, seconds(phase->microseconds));
  fprintf(stderr, "%-32s%8.3f s\n", "In all", seconds(g_get_monotonic_time() - start));
  for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++)
    fprintf(stderr, "%-32s%8u; distinct files: %u\n", kinds[kind].title, timings_total(kind),
            timings_files(kind));
}

json_t *json_of_timings(int64_t start) {
  json_t *phases = json_object();
  EACH(const Phase, phase, timings_phases())
    json_object_set_new(phases, phase->title, json_real(seconds(phase->microseconds)));
  json_t *timings =
      json_pack("{sfso}", "seconds", seconds(g_get_monotonic_time() - start), "phases", phases);
  for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++)
    json_object_set_new(
        timings, kinds[kind].key,
        json_pack("{sisi}", "count", (int)timings_total(kind), "files", (int)timings_files(kind)));
  return timings;
}
