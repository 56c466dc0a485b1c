// The dags that tblgen's back ends read as ordered sets of records.
//   (add (sequence "R%u", 0, 3), (sub GPR, R9))
#ifndef TD_EVAL_SETS_H
#define TD_EVAL_SETS_H

#include "td-eval/record.h"

// What `(sequence FORMAT, ...)` spells for a number. The caller frees it.
char *ev_sequence_name(const char *format, int64_t number);

// The `int64_t` numbers that such a dag goes over. The caller frees them.
GArray *ev_sequence_numbers(const EvValue *dag);

// The interned names of the records in the set. A def that has one of the comma-separated `fields`
// stands for the set in that field or, if that is a list of sets, for as many tuples as the
// shortest has records.
const GPtrArray *ev_set_members(Arena *arena, const EvValue *set, const char *fields);
unsigned ev_set_size(const EvValue *set, const char *fields);

#endif
