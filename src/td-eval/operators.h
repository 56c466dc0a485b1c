// TableGen's operators. An operation is folded as soon as its operands allow.
#ifndef TD_EVAL_OPERATORS_H
#define TD_EVAL_OPERATORS_H

#include "td-eval/value.h"
#include "td-parser/operators.h"

// The last three have no `!` form.
// clang-format off
#define EV_OPERATORS(X)                                                                            \
  TD_OPERATORS(X)                                                                                  \
  X(ELEMENT, "[]", 2, 2, list) X(SLICE, "[,]", 2, 2, list) X(THROUGH, "...", 2, 2, range)
// clang-format on

#define EV_OPERATOR_ENUMERATOR(name, ...) EV_OP_##name,
typedef enum { EV_OPERATORS(EV_OPERATOR_ENUMERATOR) EV_OPERATOR_COUNT } EvOperator;

// One use of an operator.
typedef struct {
  EvOperator op;
  EvType *type;
  EvType *given; // The type in its angle brackets.
  EvValue *const *operands;
  size_t count;
  EvRecord *record; // The one that is being read or resolved; may be NULL.
  bool is_final;    // That record is complete, so a lookup must succeed now or never.
} EvOperation;

// The result, or NULL while the operands do not allow one.
typedef EvValue *EvFold(Ev *ev, const EvOperation *operation);

EvFold ev_fold_arithmetic, ev_fold_comparison, ev_fold_choice, ev_fold_cast, ev_fold_test,
    ev_fold_exists, ev_fold_instances, ev_fold_text, ev_fold_interleave, ev_fold_subst,
    ev_fold_repr, ev_fold_size, ev_fold_list, ev_fold_splat, ev_fold_range, ev_fold_map,
    ev_fold_foldl, ev_fold_sort, ev_fold_con, ev_fold_dag, ev_fold_dag_part;

typedef struct {
  const char *name;
  unsigned fewest, most;
  EvFold *fold;
} EvOperatorInfo;

extern const EvOperatorInfo ev_operators[EV_OPERATOR_COUNT];

// The result, or else the operation as a value.
EvValue *ev_apply(Ev *ev, const EvOperation *operation);

EvValue *ev_field_of(Ev *ev, EvValue *record, const char *name, EvType *type,
                     const EvRecord *current);

bool ev_regex_matches(Ev *ev, const EvValue *pattern, const char *text);

// Whether the two can be compared yet. If so, `order` is set as by strcmp; defs only differ.
bool ev_compare(const EvValue *a, const EvValue *b, int *order);

// -1 if the two cannot be compared yet.
int ev_are_equal(const EvValue *a, const EvValue *b);

#endif
