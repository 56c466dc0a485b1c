// Safety that needs no link row. A fork's back end may make `handleCrossWind` or `KITE_CROSSWIND`
// from `def CrossWind`. So once all links are followed, whatever still holds the words of a lost
// name, lies within its reach, and has no other explanation, is unresolved.
#ifndef REFACTOR_SWEEP_SWEEP_H
#define REFACTOR_SWEEP_SWEEP_H

#include "links/derive.h"

typedef struct Sweep Sweep;

typedef enum {
  LOST_RECORD,
  LOST_STRING, // The text of a field.
  LOST_LABEL,
  LOST_INNER, // A class or a field. Generated code may have it, but no test.
  LOST_CXX,
} LostKind;

// A name that a plan takes away.
typedef struct {
  LostKind kind;
  const char *old, *new; // Interned.
  Place origin;
  unsigned step;
  const char *class, *field; // What a link row would be for; both may be NULL.
  const char *record;        // That has the string. May be NULL.
  GPtrArray *scopes;         // Interned words that may qualify what is generated from it.
  const char *stem;          // `Ring`, for the `RingType` of the class TypeNode. May be NULL.
  bool may_be_quoted;        // A C++ macro gets it as an argument, and may turn it into a string.
} LostName;

Sweep *sweep_new(Program *program, Verdicts *verdicts);

void sweep_add(Sweep *sweep, LostName name);

// Adds the root's `NewName *`, and the strings of its records that the plan changes.
void sweep_add_root(Sweep *sweep, const Evaluation *evaluation, const GPtrArray *changes);

// Says that a row follows the record, or the string, of that name.
void sweep_add_linked(Sweep *sweep, const Derived *derived);

// Has the next pass over the disk look for a name, or for all that have been added.
void sweep_expect_name(Program *program, const char *name);
void sweep_expect(Sweep *sweep);

// All other verdicts on code must be in. It also withdraws the doubts that lie out of reach.
void sweep_run(Sweep *sweep);

// Whether what follows that start of a test's line is in a comment that no tool reads.
bool sweep_line_is_prose(const LinkConventions *conventions, const char *before);

#endif
