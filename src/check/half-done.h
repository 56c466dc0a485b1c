// The uses that a change leaves behind when it takes a declaration away.
//   -def HasVIS : Predicate;
//   +def UseVIS : Predicate;  // `[HasVIS]` elsewhere is now stale.
#ifndef CHECK_HALF_DONE_H
#define CHECK_HALF_DONE_H

#include "check/summary.h"
#include "check/vanished.h"
#include "links/fragments.h"

typedef struct {
  Arena *arena;
  Program *before, *after;
  const Delta *delta;
  const GPtrArray *vanished;
  GPtrArray *problems;
  GHashTable *vanished_on; // A line -> its `Vanished *` that other files can name.
  const GPtrArray
      *edited;          // FileDelta *: the TableGen in which more than comments and layout change.
  GPtrArray *summaries; // RootSummary *: after the change, of the changed roots and the new ones.
  // `after` with all its tests too; NULL after an error.
  Program *(*open_all)(void *context);
  void *context;
} TreeChange;

// A root that has an edited file.
typedef struct {
  const RootSummary *before, *after;
  GPtrArray *lost; // RecordSummary *: those that it no longer makes.
} ChangedRoot;

// Each `ChangedRoot *`.
GPtrArray *half_done_roots(const TreeChange *change);

// Whether binding alone shows that the root has a record of that name.
bool half_done_knows(const TdRoot *root, const char *name);

// For the declarations of TableGen: their uses there, and what is made of them.
void half_done_tablegen(const TreeChange *change);

// The C++ that uses what each `ChangedRoot *` no longer generates.
void half_done_generated(const TreeChange *change, const GPtrArray *roots);

// The same for tests.
void half_done_texts(const TreeChange *change, const GPtrArray *roots);

void half_done_failure(const TreeChange *change, const ChangedRoot *root);

// New roots must evaluate, and edited files must parse.
void half_done_new_files(const TreeChange *change);

// Whether one of `summaries` generates the name: in that scope, which may be NULL.
bool half_done_generates(const TreeChange *change, const char *scope, const char *name);

// For the declarations of C++: their uses there, and in the strings of TableGen.
void half_done_cxx(const TreeChange *change);

// Whether a word of C++, or of a string, fits that declaration and no other that is left.
bool half_done_dangles(const TreeChange *change, const Vanished *vanished, const CxxSighting *use);
bool half_done_string_dangles(const TreeChange *change, const Vanished *vanished,
                              const Fragment *fragment);

// The `Swap *` whose new name nothing declares or generates, while the old one is still there.
void half_done_premature(const TreeChange *change, const GPtrArray *all);

// The includes of a C++ file that the change deletes or moves.
void half_done_includes(const TreeChange *change);

GHashTable *half_done_by_line(Arena *arena, const GPtrArray *vanished);

// The declaration whose going took the record away; NULL if none is known.
const Vanished *half_done_cause(const TreeChange *change, const RecordSummary *record);

#endif
