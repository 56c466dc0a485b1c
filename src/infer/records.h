// What the evaluated records say about the renames of defs, where the text alone misleads.
//   defm ADD_ { def rr; }  to  defm ADD { def _rr; }       renames no record
#ifndef INFER_RECORDS_H
#define INFER_RECORDS_H

#include "infer/lineage.h"
#include "program/program.h"

// Whether there is anything for `records_review` to judge.
bool records_matter(const Lineage *lineage);

// Takes out the candidates that give no record a new name, as when a letter passes from a defm's
// name to its pieces. Adds one for each def that is gone, and whose record lives on under another.
void records_review(Program *before, Program *after, const Contrast *contrast, Lineage *lineage);

#endif
