// `!operator<type>(operands)`: checks the operands and works out the type of the result.

#include "td-eval/reader.h"
#include "td-eval/text.h"

#include <string.h>

// A letter for the result, then one for each operand, of which the last repeats: bit, int, string,
// dag, list, anything, or the type in angle brackets. `=` is the type of the first operand.
static const char *signature_of(EvOperator op) {
  static const char *const signatures[EV_OPERATOR_COUNT] = {
      [EV_OP_CAST] = "<*",         [EV_OP_ISA] = "i*",          [EV_OP_EXISTS] = "is",
      [EV_OP_INITIALIZED] = "i*",  [EV_OP_INSTANCES] = "*s",    [EV_OP_STRCONCAT] = "ss",
      [EV_OP_INTERLEAVE] = "sls",  [EV_OP_SUBSTR] = "ssi",      [EV_OP_FIND] = "issi",
      [EV_OP_TOLOWER] = "ss",      [EV_OP_TOUPPER] = "ss",      [EV_OP_MATCH] = "bs",
      [EV_OP_REPR] = "s*",         [EV_OP_SIZE] = "i*",         [EV_OP_EMPTY] = "i*",
      [EV_OP_HEAD] = "*l",         [EV_OP_TAIL] = "=l",         [EV_OP_LISTCONCAT] = "*l",
      [EV_OP_LISTREMOVE] = "*l",   [EV_OP_LISTFLATTEN] = "*l",  [EV_OP_LISTSPLAT] = "**i",
      [EV_OP_CON] = "dd",          [EV_OP_DAG] = "d*l",         [EV_OP_GETDAGOP] = "<d",
      [EV_OP_SETDAGOP] = "dd*",    [EV_OP_GETDAGOPNAME] = "sd", [EV_OP_SETDAGOPNAME] = "dds",
      [EV_OP_GETDAGARG] = "<d*",   [EV_OP_SETDAGARG] = "dd*",   [EV_OP_GETDAGNAME] = "sdi",
      [EV_OP_SETDAGNAME] = "dd*s", [EV_OP_IF] = "*i*"};
  return signatures[op] ? signatures[op] : op < EV_OP_EQ ? "ii" : op <= EV_OP_GE ? "b*" : "**";
}

static EvType *simple_type(Ev *ev, char letter) {
  return letter == 'b'   ? ev->bit
         : letter == 'i' ? ev->integer
         : letter == 's' ? ev->string
         : letter == 'd' ? ev->dag
                         : NULL;
}

static bool is_list(const EvType *type) { return type && type->kind == EV_TYPE_LIST; }

static EvOperator find_operator(Ev *ev, const char *name) {
  bool is_old = ev->dialect < 22 && (!strcmp(name, "getop") || !strcmp(name, "setop"));
  if (is_old)
    return *name == 'g' ? EV_OP_GETDAGOP : EV_OP_SETDAGOP;
  for (EvOperator op = 0; op < EV_OP_ELEMENT; op++)
    if (*ev_operators[op].name == *name && !strcmp(ev_operators[op].name, name))
      return op;
  ev_fail(ev, "LLVM no longer has the operator '!%s'", name);
}

typedef struct {
  EvReader *reader;
  EvOperator op;
  EvType *given, *expected;
  EvType *shared; // What the operands that must agree have in common so far.
  EvValue **operands;
  size_t count;
} Reading;

static void push(Reading *reading, EvValue *operand) {
  *ev_scratch(reading->reader->ev, 1) = operand;
  reading->count++;
}

static bool must_agree(EvOperator op, size_t position) {
  return (op >= EV_OP_EQ && op <= EV_OP_GE) || op == EV_OP_LISTCONCAT || op == EV_OP_LISTREMOVE ||
         (op == EV_OP_IF && position > 0) || (op == EV_OP_COND && position % 2);
}

static EvType *hint_for(const Reading *reading, size_t position) {
  EvOperator op = reading->op;
  if (op == EV_OP_LISTSPLAT)
    return position == 0 && is_list(reading->expected) ? reading->expected->element : NULL;
  if (op == EV_OP_IF || op == EV_OP_COND)
    return must_agree(op, position) ? reading->expected : NULL;
  if (op == EV_OP_SUBST || op == EV_OP_TAIL)
    return reading->expected;
  return must_agree(op, position) ? reading->shared : NULL;
}

// The type that an operand has in common with those before it.
static EvType *agree(const Reading *reading, EvType *shared, EvType *type) {
  Ev *ev = reading->reader->ev;
  EvType *common = ev_type_common(ev, shared, type);
  if (!common && shared && !ev_is_lenient(ev))
    ev_fail(ev, "!%s has operands of the types %s and %s, which do not agree",
            ev_operators[reading->op].name, ev_show_type(ev, shared), ev_show_type(ev, type));
  return common ? common : type;
}

static void read_operand(Reading *reading, const TdNode *node) {
  Ev *ev = reading->reader->ev;
  const char *name = ev_operators[reading->op].name;
  const char *letters = signature_of(reading->op) + 1;
  char letter = letters[MIN(reading->count, strlen(letters) - 1)];
  EvValue *operand = ev_read_value(reading->reader, node, hint_for(reading, reading->count));
  ev_read_at(reading->reader, node);
  EvType *type = operand->type;
  bool fits = !type || letter == '*' ||
              (letter == 'l' ? is_list(type) : ev_type_converts(type, simple_type(ev, letter)));
  if (!fits && !ev_is_lenient(ev))
    ev_fail(ev, "!%s needs %s here, and %s has the type %s", name,
            letter == 'l' ? "a list" : ev_show_type(ev, simple_type(ev, letter)),
            ev_show(ev, operand), ev_show_type(ev, type));
  if (must_agree(reading->op, reading->count))
    reading->shared = agree(reading, reading->shared, type);
  push(reading, operand);
}

static EvValue *read_bound_variable(EvReader *reader, const TdNode *node, EvType *type) {
  const TdDecl *decl = td_slot(reader->unit, node);
  if (decl && decl->kind == TD_DECL_OPERATOR_VARIABLE)
    return ev_read_variable(reader, node, type);
  ev_read_at(reader, node);
  if (!ev_is_lenient(reader->ev))
    ev_fail(reader->ev, "the name of a variable is expected here");
  return ev_read_value(reader, node, NULL);
}

static EvValue *read_sequence(Reading *reading, const TdNode *node) {
  Ev *ev = reading->reader->ev;
  EvValue *sequence = ev_read_value(reading->reader, node, NULL);
  if (!is_list(sequence->type) && (sequence->type != ev->dag || reading->op != EV_OP_FOREACH))
    ev_fail(ev, "!%s needs a list here, not %s", ev_operators[reading->op].name,
            ev_show(ev, sequence));
  return sequence;
}

// (variable, sequence, body)
static EvType *read_mapping(Reading *reading, const TdNode *first) {
  EvReader *reader = reading->reader;
  Ev *ev = reader->ev;
  EvValue *sequence = read_sequence(reading, td_next(first));
  bool is_dag = sequence->type == ev->dag;
  push(reading, read_bound_variable(reader, first, is_dag ? ev->dag : sequence->type->element));
  push(reading, sequence);
  EvType *hint = reading->op == EV_OP_FOREACH && is_list(reading->expected)
                     ? reading->expected->element
                     : NULL;
  EvValue *body = ev_read_value(reader, td_next(td_next(first)), hint);
  push(reading, body);
  return is_dag || reading->op != EV_OP_FOREACH || !body->type ? sequence->type
                                                               : ev_type_list(ev, body->type);
}

// (start, list, accumulator, variable, body)
static EvType *read_fold(Reading *reading, const TdNode *node) {
  EvReader *reader = reading->reader;
  EvValue *start = ev_read_value(reader, td_nth(node, TD_AS_ITEM, 0), NULL);
  if (!start->type)
    ev_fail(reader->ev, "!foldl cannot start from '?'");
  push(reading, start);
  EvValue *list = read_sequence(reading, td_nth(node, TD_AS_ITEM, 1));
  push(reading, list);
  push(reading, read_bound_variable(reader, td_nth(node, TD_AS_ITEM, 2), start->type));
  push(reading, read_bound_variable(reader, td_nth(node, TD_AS_ITEM, 3), list->type->element));
  push(reading, ev_read_value(reader, td_nth(node, TD_AS_ITEM, 4), NULL));
  return start->type;
}

static void read_switch_value(Reading *reading, const TdNode *node, bool is_default) {
  EvValue *value = ev_read_value(reading->reader, node, reading->expected);
  EvValue *converted = is_default && reading->expected
                           ? ev_convert(reading->reader->ev, value, reading->expected)
                           : NULL;
  value = converted ? converted : value;
  ev_read_at(reading->reader, node);
  reading->shared = agree(reading, reading->shared, value->type);
  push(reading, value);
}

// `!switch(key, 1: a, b)` is `!cond(!eq(key, 1): a, true: b)`.
static EvType *read_switch(Reading *reading, const TdNode *node) {
  EvReader *reader = reading->reader;
  Ev *ev = reader->ev;
  EvValue *key = NULL;
  EvType *key_type = NULL;
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    bool is_default = !ev_live(reader, td_next(item));
    ev_read_at(reader, item);
    if ((item->kind == TD_CASE) != (key && !is_default))
      ev_fail(ev, "!switch takes a key, then pairs of the form 'case: value', then a default");
    if (!key) {
      key = ev_read_value(reader, item, NULL);
      key_type = key->type;
    } else if (is_default) {
      push(reading, ev->bit_values[1]);
      read_switch_value(reading, item, true);
    } else {
      EvValue *label = ev_read_value(reader, td_child(item, TD_AS_ITEM), NULL);
      ev_read_at(reader, item);
      key_type = agree(reading, key_type, label->type);
      push(reading, ev_read_apply(reader, EV_OP_EQ, ev->bit, key, label));
      read_switch_value(reading, td_nth(item, TD_AS_ITEM, 1), false);
    }
  }
  reading->op = EV_OP_COND;
  return reading->shared;
}

// Brings an operator with optional operands to its longest form.
static void add_defaults(Reading *reading) {
  Ev *ev = reading->reader->ev;
  EvValue **operands = reading->operands;
  if (reading->op == EV_OP_RANGE && reading->count == 1) {
    push(reading, is_list(operands[0]->type)
                      ? ev_read_apply(reading->reader, EV_OP_SIZE, ev->integer, operands[0], NULL)
                      : operands[0]);
    operands[0] = ev_int(ev, 0);
  }
  if (reading->op == EV_OP_INSTANCES && reading->count == 0)
    push(reading, ev_string(ev, ".*", strlen(".*"), false));
  if (reading->count == 2 &&
      (reading->op == EV_OP_RANGE || reading->op == EV_OP_FIND || reading->op == EV_OP_SUBSTR))
    push(reading, ev_int(ev, reading->op == EV_OP_SUBSTR ? INT64_MAX : reading->op == EV_OP_RANGE));
}

static EvType *result_type(const Reading *reading) {
  Ev *ev = reading->reader->ev;
  char letter = *signature_of(reading->op);
  EvType *first = reading->operands[0]->type;
  if (letter != '*')
    return letter == '='    ? first
           : letter != '<'  ? simple_type(ev, letter)
           : reading->given ? reading->given
                            : ev_type_record(ev, NULL, 0);
  switch (reading->op) {
  case EV_OP_SUBST:
    return reading->operands[2]->type;
  case EV_OP_HEAD:
    return is_list(first) ? first->element : NULL;
  case EV_OP_LISTFLATTEN:
    return is_list(first) && is_list(first->element) ? first->element : first;
  case EV_OP_LISTSPLAT:
    return first ? ev_type_list(ev, first) : NULL;
  case EV_OP_RANGE:
  case EV_OP_INSTANCES:
    return ev_type_list(ev, reading->op == EV_OP_RANGE ? ev->integer : reading->given);
  default:
    return reading->shared;
  }
}

static EvType *read_operands(Reading *reading, const TdNode *node) {
  EvReader *reader = reading->reader;
  if (reading->op == EV_OP_FOREACH || reading->op == EV_OP_FILTER || reading->op == EV_OP_SORT)
    return read_mapping(reading, td_child(node, TD_AS_ITEM));
  if (reading->op == EV_OP_FOLDL)
    return read_fold(reading, node);
  if (reading->op == EV_OP_SWITCH)
    return read_switch(reading, node);
  if (reading->op == EV_OP_LISTCONCAT && is_list(reading->expected))
    reading->shared = reading->expected;
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    ev_read_at(reader, item);
    if ((item->kind == TD_CASE) != (reading->op == EV_OP_COND))
      ev_fail(reader->ev, item->kind == TD_CASE ? "only !cond and !switch take 'case: value'"
                                                : "each operand of !cond is 'condition: value'");
    read_operand(reading, item->kind == TD_CASE ? td_child(item, TD_AS_ITEM) : item);
    if (item->kind == TD_CASE)
      read_operand(reading, td_nth(item, TD_AS_ITEM, 1));
  }
  add_defaults(reading);
  return result_type(reading);
}

static void check_form(Reading *reading, const TdNode *node) {
  Ev *ev = reading->reader->ev;
  const EvOperatorInfo *info = &ev_operators[reading->op];
  unsigned count = 0;
  EV_EACH(item, reading->reader, node, TD_AS_ITEM)
  count++;
  if (count < info->fewest || (info->most && count > info->most))
    ev_fail(ev, "!%s cannot take %u operand%s", info->name, count, count == 1 ? "" : "s");
  EvOperator op = reading->op;
  bool needs_type = op == EV_OP_CAST || op == EV_OP_ISA || op == EV_OP_EXISTS ||
                    op == EV_OP_INSTANCES || op == EV_OP_GETDAGARG;
  if (needs_type != (reading->given != NULL) && op != EV_OP_GETDAGOP)
    ev_fail(ev, "!%s takes %s type in angle brackets", info->name, needs_type ? "a" : "no");
}

EvValue *ev_read_operation(EvReader *reader, const TdNode *node, EvType *expected) {
  Ev *ev = reader->ev;
  const TdNode *name = td_child(node, TD_AS_NAME);
  const TdNode *given = td_child(node, TD_AS_TYPE);
  Reading reading = {reader, .given = given ? ev_read_type(reader, given) : NULL,
                     .expected = expected, .operands = ev_scratch(ev, 0)};
  ev_read_at(reader, name);
  reading.op = find_operator(ev, name->text + 1);
  check_form(&reading, node);
  EvType *type = read_operands(&reading, node);
  ev_read_at(reader, node);
  if (!type && !ev_is_lenient(ev))
    ev_fail(ev, "the type of this operation cannot be told from '?'");
  if (expected == ev->string && reading.op <= EV_OP_GE && reading.count > 1)
    ev_frown(reader, node, "a number where a string is expected");

  EvOperation operation = {reading.op,    type ? type : ev->string,
                           reading.given, reading.operands,
                           reading.count, reader->record};
  bool takes_pairs = ev_operators[reading.op].most == 0;
  for (size_t i = reading.count; takes_pairs && i > 2; i--) {
    operation.operands = reading.operands + i - 2;
    operation.count = 2;
    reading.operands[i - 2] = ev_apply(ev, &operation);
  }
  operation.operands = reading.operands;
  EvValue *result = ev_apply(ev, &operation);
  ev_release(ev, reading.operands);
  return result;
}
