// Evaluates roots that are let go at once. Every target starts by including Target.td, which is
// most of a small target, so each thread binds and evaluates such a prelude only once.
#ifndef PROGRAM_PASSING_H
#define PROGRAM_PASSING_H

#include "program/program.h"
#include "td-eval/evaluate.h"

// `evaluation` is NULL if the root does not evaluate. It traces nothing, and lasts only for the
// call. Visits run on several threads at once.
typedef void (*PassingVisitor)(const TdRootOutline *outline, const Evaluation *evaluation,
                               void *context);

typedef struct Passing Passing;

// Starts on one core. The outlines must last until the arena ends, which gives up on the rest.
Passing *passing_start(Arena *arena, Program *program, const GPtrArray *outlines,
                       PassingVisitor visit, void *context);

// Does the rest on all cores, and waits.
void passing_finish(Passing *passing);

#endif
