// Turning syntax into values and records. read.c has the statements, read-record.c what lies within
// a record, read-value.c and read-operation.c the values, and expand.c what waits for a loop or a
// defm.
#ifndef TD_EVAL_READER_H
#define TD_EVAL_READER_H

#include "td-eval/resolve.h"

// One of three: a record, a check, or a loop over `list`. An `if` is a loop with no variable.
typedef struct {
  EvRecord *record;
  const EvCheck *check;
  EvValue *list, *variable;
  GPtrArray *body;
  TdSite site;
} EvEntry;

typedef struct {
  TdSite site;
  const char *name;
  const EvValue *positions; // The bits that it sets, highest first; NULL for the whole field.
  EvValue *value;
} EvAssignment;

typedef struct {
  EvType *element;
  GPtrArray *members;
} EvDefset;

typedef struct EvReader {
  Ev *ev;
  const TdUnit *unit;
  guint includes_read;
  EvRecord *record, *multiclass;
  GPtrArray *loops, *lets, *defsets; // Those that are open, outermost first.
  GPtrArray *substitutions, *made;   // Of the current expansion, and of the current defm.
  GHashTable *meanings;              // A variable's TdDecl -> its value; a deftype's -> its type.
  GHashTable *templates;             // A TdRecord -> its class or multiclass.
} EvReader;

static inline void ev_read_at(const EvReader *reader, const TdNode *node) {
  reader->ev->site = (TdSite){reader->unit, node};
}

// The first child in that role, and the next sibling, that no #ifdef leaves out.
const TdNode *ev_live(const EvReader *reader, const TdNode *node);
// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a declared name.
#define EV_EACH(child, reader, node, role)                                                         \
  for (const TdNode *child = ev_live(reader, td_child(node, role)); child;                         \
       child = ev_live(reader, td_next(child)))
// NOLINTEND(bugprone-macro-parentheses)

// `expected` only types an empty list, and may be NULL.
EvValue *ev_read_value(EvReader *reader, const TdNode *node, EvType *expected);
EvValue *ev_read_operation(EvReader *reader, const TdNode *node, EvType *expected);
EvType *ev_read_type(EvReader *reader, const TdNode *node);

// The list of the numbers in the node's items, such as `{7-4, 0}`; NULL if it has none.
EvValue *ev_read_positions(EvReader *reader, const TdNode *node);

// The class or multiclass that `X<...>` names, with its arguments in scratch memory.
typedef struct {
  EvRecord *callee;
  EvValue **arguments;
  int64_t named;
  EvValue *name; // What the class's `NAME` is, if not the record's name.
} EvCall;
EvCall ev_read_call(EvReader *reader, const TdNode *node);

void ev_frown(EvReader *reader, const TdNode *node, const char *why);
EvValue *ev_read_apply(EvReader *reader, EvOperator op, EvType *type, EvValue *a, EvValue *b);

// Declares the variable that `name` introduces.
EvValue *ev_read_variable(EvReader *reader, const TdNode *name, EvType *type);

void ev_read_defvar(EvReader *reader, const TdNode *node);
EvCheck *ev_read_check(EvReader *reader, const TdNode *node);
EvAssignment ev_read_assignment(EvReader *reader, const TdNode *node, EvType *expected);
void ev_read_parameters(EvReader *reader, EvTemplate *template, const TdNode *node);

// Reads the parents and the body of `reader->record`.
void ev_read_record(EvReader *reader, const TdNode *node);

void ev_assign(Ev *ev, EvRecord *record, const EvAssignment *assignment);
void ev_derive(Ev *ev, EvRecord *record, TdSite site, EvCall call);

// Hands an entry to the loop or the multiclass around it, or else carries it out.
void ev_add_entry(EvReader *reader, EvEntry entry);

// Appends the entries of a multiclass to `entries`, with `name` for its `NAME`.
void ev_expand_multiclass(EvReader *reader, TdSite site, EvCall call, EvValue *name,
                          GPtrArray *entries);

#endif
