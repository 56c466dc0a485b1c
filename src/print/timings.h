// What --timings shows. `start` is the process's, from `g_get_monotonic_time`.
#ifndef PRINT_TIMINGS_H
#define PRINT_TIMINGS_H

#include <jansson.h>
#include <stdint.h>

void print_timings(int64_t start);
json_t *json_of_timings(int64_t start);

#endif
