// The `!operators` that we know. Any other may bind names, as `!sort(x, list, x.Size)` does, so
// nothing within it can be read: its node is an error.
#ifndef TD_PARSER_OPERATORS_H
#define TD_PARSER_OPERATORS_H

#include "base/source.h"

// Each has its spelling, the fewest and the most operands, and the family that evaluates it. A most
// of 0 means any number, taken in pairs from the right.
// clang-format off
#define TD_OPERATORS(X)                                                                            \
  X(ADD, "add", 2, 0, arithmetic) X(SUB, "sub", 2, 2, arithmetic) X(MUL, "mul", 2, 0, arithmetic)  \
  X(DIV, "div", 2, 2, arithmetic) X(AND, "and", 2, 0, arithmetic) X(OR, "or", 2, 0, arithmetic)    \
  X(XOR, "xor", 2, 0, arithmetic) X(SHL, "shl", 2, 2, arithmetic) X(SRA, "sra", 2, 2, arithmetic)  \
  X(SRL, "srl", 2, 2, arithmetic) X(NOT, "not", 1, 1, arithmetic)                                  \
  X(LOGTWO, "logtwo", 1, 1, arithmetic)                                                            \
  X(EQ, "eq", 2, 2, comparison) X(NE, "ne", 2, 2, comparison) X(LT, "lt", 2, 2, comparison)        \
  X(LE, "le", 2, 2, comparison) X(GT, "gt", 2, 2, comparison) X(GE, "ge", 2, 2, comparison)        \
  X(IF, "if", 3, 3, choice) X(COND, "cond", 1, 65535, choice)                                      \
  X(SWITCH, "switch", 2, 65535, choice)                                                            \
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
  X(SORT, "sort", 3, 3, sort)                                                                      \
  X(CON, "con", 2, 0, con) X(DAG, "dag", 3, 3, dag)                                                \
  X(GETDAGOP, "getdagop", 1, 1, dag_part) X(SETDAGOP, "setdagop", 2, 2, dag_part)                  \
  X(GETDAGOPNAME, "getdagopname", 1, 1, dag_part) X(SETDAGOPNAME, "setdagopname", 2, 2, dag_part)  \
  X(GETDAGARG, "getdagarg", 2, 2, dag_part) X(SETDAGARG, "setdagarg", 3, 3, dag_part)              \
  X(GETDAGNAME, "getdagname", 2, 2, dag_part) X(SETDAGNAME, "setdagname", 3, 3, dag_part)
// clang-format on

// The `!word` at `offset`, if it is none of those; else NOWHERE.
Place td_unknown_operator_at(const Source *source, uint32_t offset);

// The first one in a range of code; NOWHERE if there is none.
Place td_unknown_operator_in(Place range);

#endif
