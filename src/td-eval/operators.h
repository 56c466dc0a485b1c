// TableGen's operators. An operation is folded as soon as its operands allow.
#ifndef TD_EVAL_OPERATORS_H
#define TD_EVAL_OPERATORS_H

#include "td-eval/value.h"

// Each has its spelling, the fewest and the most operands, and its fold. A most of 0 means any
// number, taken in pairs from the right. The last three have no `!` form.
// clang-format off
#define EV_OPERATORS(X)                                                                            \
  X(ADD, "add", 2, 0, arithmetic) X(SUB, "sub", 2, 2, arithmetic) X(MUL, "mul", 2, 0, arithmetic)  \
  X(DIV, "div", 2, 2, arithmetic) X(AND, "and", 2, 0, arithmetic) X(OR, "or", 2, 0, arithmetic)    \
  X(XOR, "xor", 2, 0, arithmetic) X(SHL, "shl", 2, 2, arithmetic) X(SRA, "sra", 2, 2, arithmetic)  \
  X(SRL, "srl", 2, 2, arithmetic) X(NOT, "not", 1, 1, arithmetic)                                  \
  X(LOGTWO, "logtwo", 1, 1, arithmetic)                                                            \
  X(EQ, "eq", 2, 2, comparison) X(NE, "ne", 2, 2, comparison) X(LT, "lt", 2, 2, comparison)        \
  X(LE, "le", 2, 2, comparison) X(GT, "gt", 2, 2, comparison) X(GE, "ge", 2, 2, comparison)        \
  X(IF, "if", 3, 3, choice) X(COND, "cond", 1, 65535, choice)                                      \
  X(CAST, "cast", 1, 1, cast) X(ISA, "isa", 1, 1, test) X(EXISTS, "exists", 1, 1, exists)          \
  X(INITIALIZED, "initialized", 1, 1, test) X(INSTANCES, "instances", 0, 1, instances)             \
  X(STRCONCAT, "strconcat", 2, 0, text) X(INTERLEAVE, "interleave", 2, 2, interleave)              \
  X(SUBST, "subst", 3, 3, subst) X(SUBSTR, "substr", 2, 3, text) X(FIND, "find", 2, 3, text)       \
  X(TOLOWER, "tolower", 1, 1, text) X(TOUPPER, "toupper", 1, 1, text)                              \
  X(MATCH, "match", 2, 2, text) X(REPR, "repr", 1, 1, repr)                                        \
  X(SIZE, "size", 1, 1, size) X(EMPTY, "empty", 1, 1, size)                                        \
  X(HEAD, "head", 1, 1, list) X(TAIL, "tail", 1, 1, list) X(LISTCONCAT, "listconcat", 2, 0, list)  \
  X(LISTREMOVE, "listremove", 2, 2, list) X(LISTFLATTEN, "listflatten", 1, 1, list)                \
  X(LISTSPLAT, "listsplat", 2, 2, splat) X(RANGE, "range", 1, 3, range)                            \
  X(FOREACH, "foreach", 3, 3, map) X(FILTER, "filter", 3, 3, map) X(FOLDL, "foldl", 5, 5, foldl)   \
  X(CON, "con", 2, 0, con) X(DAG, "dag", 3, 3, dag)                                                \
  X(GETDAGOP, "getdagop", 1, 1, dag_part) X(SETDAGOP, "setdagop", 2, 2, dag_part)                  \
  X(GETDAGOPNAME, "getdagopname", 1, 1, dag_part) X(SETDAGOPNAME, "setdagopname", 2, 2, dag_part)  \
  X(GETDAGARG, "getdagarg", 2, 2, dag_part) X(SETDAGARG, "setdagarg", 3, 3, dag_part)              \
  X(GETDAGNAME, "getdagname", 2, 2, dag_part) X(SETDAGNAME, "setdagname", 3, 3, dag_part)          \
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
    ev_fold_foldl, ev_fold_con, ev_fold_dag, ev_fold_dag_part;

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

// -1 if the two cannot be compared yet.
int ev_are_equal(const EvValue *a, const EvValue *b);

#endif
