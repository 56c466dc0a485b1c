// What a change does to the records, field by field.
//   +let isCommutable = 1 in      isCommutable: 0 -> 1, in ADD and MUL
#ifndef DIFF_DIFF_H
#define DIFF_DIFF_H

#include "program/program.h"

typedef enum { RECORD_ALTERED, RECORD_ADDED, RECORD_REMOVED } RecordChange;

typedef struct {
  const char *name; // Of an anonymous record: its classes, as in `anonymous Pat`.
  bool is_anonymous;
  Place place;
} ChangedRecord;

// The records to which one edit does the same. Texts are interned.
typedef struct {
  RecordChange change;
  const char *field;          // For an altered record; it may go on, as in `Inst{3-0}`.
  const char *before, *after; // NULL on a side that lacks the field.
  Place cause;                // The edited line. Nowhere if it is not known.
  bool is_cause_in_base;      // The change deletes that line.
  GPtrArray *records, *roots;
} ChangeGroup;

typedef struct {
  Program *before, *after;
  const GPtrArray *roots; // Interned paths; without any, the affected roots.
  const GPtrArray *rules;
} DiffQuery;

// Each `ChangeGroup *`, in the order of the causes. A root that does not evaluate is an error.
GPtrArray *diff_trees(DiffQuery query);

#endif
