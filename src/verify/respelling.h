// A change that only gives defs another spelling, wherever a root has them. It needs no second
// evaluation: tblgen does the same with any name that it never reads as text. This is read from the
// two texts, and takes nothing on trust from the planner.
#ifndef VERIFY_RESPELLING_H
#define VERIFY_RESPELLING_H

#include "program/record-names.h"

typedef struct Respelling Respelling;

// `sources` are the changed TableGen files, as they were. NULL if the change is anything more.
Respelling *respelling_find(Program *before, Program *after, const GPtrArray *sources);

// Whether that alone shows that a root with these `Source *` makes the same records.
bool respelling_spares(Respelling *respelling, const GPtrArray *sources, const RecordNames *names);

#endif
