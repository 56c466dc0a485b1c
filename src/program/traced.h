// Evaluations in which every string knows its tokens. They are large, so none is kept.
#ifndef PROGRAM_TRACED_H
#define PROGRAM_TRACED_H

#include "program/program.h"
#include "td-eval/evaluate.h"

// `evaluation` is NULL if the root does not evaluate. It lasts only for the call.
typedef void (*TracedVisitor)(const TdRoot *root, const Evaluation *evaluation, void *context);

// Evaluates each `TdRoot *` on all cores, and visits them one at a time, in order.
void traced_each(const GPtrArray *roots, TracedVisitor visit, void *context);

// The roots that are likely to make a record of this name, or with NULL all. With `file`, only
// those that hold a file whose path ends so; without, no tests.
GPtrArray *traced_roots_for(Program *program, const char *name, const char *file);

// The place of `length` characters from `offset` of a string; nowhere unless one token has them.
Place traced_origin(const EvValue *string, size_t offset, size_t length);

#endif
