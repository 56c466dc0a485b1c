// A root with `#ifdef WIDE` is two roots: tblgen may be run with -DWIDE, or without.
#ifndef TBLGEN_VARIANTS_H
#define TBLGEN_VARIANTS_H

#include "program/program.h"

// Each `TdRoot *`, followed by the same bound with macros: with each choice of those that it tests,
// or if they are many with each alone, with all, and with those of each of its recipes. Such a
// variant has `defines`, and need not evaluate.
GPtrArray *variants_of(Program *program, const GPtrArray *roots);

static inline bool is_variant(const TdRoot *root) { return root->defines && root->defines->len; }

#endif
