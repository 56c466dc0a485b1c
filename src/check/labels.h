// The `$name` in a record's string that none of its dags has.
//   let arguments = (ins I32:$thread);
//   let assemblyFormat = "$yarn attr-dict";
#ifndef CHECK_LABELS_H
#define CHECK_LABELS_H

#include "check/problem.h"
#include "links/home.h"

// Adds a problem for each of the interned `labels` that dangles so.
void dangling_labels_check(Arena *arena, const LinkConventions *conventions,
                           const Evaluation *evaluation, const GPtrArray *labels,
                           GPtrArray *problems);

#endif
