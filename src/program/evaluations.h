// The evaluations of a program's roots. They are large, so a reader holds one only while it reads;
// the store keeps as many as its budget allows for the next.
#ifndef PROGRAM_EVALUATIONS_H
#define PROGRAM_EVALUATIONS_H

#include "program/program.h"
#include "td-eval/evaluate.h"

typedef enum { TRACE_NONE, TRACE_ALL } Tracing; // With all, every string knows its tokens.

typedef struct {
  const Evaluation *evaluation; // NULL if the root does not evaluate,
  const Diagnostics *faults;    // for these reasons.
} Evaluated;

// It lasts as long as `holder`, and may trace more than is asked. One thread may read it at a time.
const Evaluated *evaluation_of(Program *program, Arena *holder, const TdRoot *root,
                               Tracing tracing);

// The one that traces all, if the store has it; else NULL.
const Evaluated *evaluation_at_hand(Program *program, Arena *holder, const TdRoot *root);

// `evaluation` is NULL if the root does not evaluate. It lasts only for the call.
typedef void (*TracedVisitor)(const TdRoot *root, const Evaluation *evaluation, void *context);

// Evaluates each `TdRoot *` on all cores, and visits them one at a time, in order.
void traced_each_root(Program *program, const GPtrArray *roots, TracedVisitor visit, void *context);

// The same, but a root is passed over if its cover has made all its records.
void traced_each(Program *program, const GPtrArray *roots, TracedVisitor visit, void *context);

// If they are few, starts to evaluate them beside this thread. That is kept until the request ends,
// whatever its size.
void evaluations_start(Program *program, const GPtrArray *roots, Tracing tracing);

// The roots that are likely to make a record of this name, or with NULL all. With `file`, only
// those that hold a file whose path ends so; without, no tests.
GPtrArray *traced_roots_for(Program *program, const char *name, const char *file);

// The place of `length` characters from `offset` of a string; nowhere unless one token has them.
Place traced_origin(const EvValue *string, size_t offset, size_t length);

#endif
