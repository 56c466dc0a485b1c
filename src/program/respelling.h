// A change that only gives identifiers another spelling, wherever a root has them. It needs no
// second evaluation: tblgen does the same with any name that it never reads as text. This is read
// from the two texts, and takes nothing on trust from the planner.
#ifndef PROGRAM_RESPELLING_H
#define PROGRAM_RESPELLING_H

#include "program/record-names.h"

typedef struct Respelling Respelling;

// `sources` are the changed TableGen files, as they were. NULL if two names meet or trade places.
Respelling *respelling_find(Program *before, Program *after, const GPtrArray *sources);

// Whether the change to that file is nothing more.
bool respelling_covers(const Respelling *respelling, const Source *source);

// Whether that alone shows that a root with these `Source *` makes the same records. Any thread
// may call.
bool respelling_spares(Respelling *respelling, const GPtrArray *sources, const RecordNames *names);

#endif
