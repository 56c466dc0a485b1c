// Operand labels. A `$name` is declared nowhere: back ends match it by spelling within one record,
// among its dags, its strings and, for an instruction, the fields of its encoding.
//   bits<5> rd;
//   dag OutOperandList = (outs GPR:$rd);
//   string AsmString = "clr $rd";
#ifndef LINKS_LABELS_H
#define LINKS_LABELS_H

#include "links/link.h"
#include "td-eval/evaluate.h"

// A `Link *` for each set of places that some record ties together, in the roots of `sources`.
GPtrArray *labels_links(Program *program, const char *name, const GPtrArray *sources);

// Refuses a plan that gives two labels of one record the same name.
void labels_check(const Evaluation *evaluation, const Plan *plan, Diagnostics *diagnostics);

#endif
