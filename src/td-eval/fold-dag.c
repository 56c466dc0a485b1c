// Operators on dags.

#include "td-eval/state.h"

static EvValue *finish_dag(Ev *ev, EvValue **pairs) {
  EvValue *dag = ev_dag(ev, pairs, (size_t)(ev->scratch_top - pairs));
  ev_release(ev, pairs);
  return dag;
}

EvValue *ev_fold_con(Ev *ev, const EvOperation *operation) {
  const EvValue *a = operation->operands[0];
  const EvValue *b = operation->operands[1];
  if (a->kind != EV_DAG || b->kind != EV_DAG)
    return NULL;
  EvValue *first = a->items[0];
  EvValue *second = b->items[0];
  if ((first->kind != EV_DEF && first->type) || (second->kind != EV_DEF && second->type))
    return NULL;
  if (ev_are_equal(first, second) == 0 && !ev_is_lenient(ev))
    ev_fail(ev, "!con joins dags with different operators: %s and %s", ev_show(ev, a),
            ev_show(ev, b));
  EvValue **pairs = ev_push_items(ev, a, 0);
  ev_push_items(ev, b, 2);
  pairs[0] = first->type ? first : second;
  pairs[1] = ev->dialect < 22 ? ev->unset : a->items[1]->type ? a->items[1] : b->items[1];
  return finish_dag(ev, pairs);
}

EvValue *ev_fold_dag(Ev *ev, const EvOperation *operation) {
  const EvValue *values = operation->operands[1];
  const EvValue *labels = operation->operands[2];
  if ((values->kind != EV_LIST && values->type) || (labels->kind != EV_LIST && labels->type) ||
      (values->type && labels->type && values->count != labels->count) ||
      (!values->type && !labels->type))
    return NULL;
  for (uint32_t i = 0; i < labels->count; i++)
    if (labels->items[i]->type && labels->items[i]->kind != EV_STRING)
      return NULL;
  size_t count = MAX(values->count, labels->count);
  EvValue **pairs = ev_scratch(ev, 2 * count + 2);
  pairs[0] = operation->operands[0];
  pairs[1] = ev->unset;
  for (size_t i = 0; i < count; i++) {
    pairs[2 * i + 2] = values->type ? values->items[i] : ev->unset;
    pairs[2 * i + 3] = labels->type ? labels->items[i] : ev->unset;
  }
  return finish_dag(ev, pairs);
}

// Where the argument with that index or label starts among the items; 0 if the key is not known.
static uint32_t find_argument(Ev *ev, const EvValue *dag, const EvValue *key) {
  if (key->kind != EV_INT && key->kind != EV_STRING)
    return 0;
  for (uint32_t at = 2; at < dag->count; at += 2)
    if (key->kind == EV_INT ? key->integer == at / 2 - 1
                            : ev_are_equal(key, dag->items[at + 1]) == 1)
      return at;
  ev_fail(ev, "the dag %s has no argument %s", ev_show(ev, dag), ev_show(ev, key));
}

static EvValue *get_part(Ev *ev, const EvOperation *operation, EvValue *part) {
  bool fits = !part->type || ev_type_converts(part->type, operation->type);
  if (!fits && operation->op == EV_OP_GETDAGOP)
    ev_fail(ev, "!getdagop wants a %s, and %s is none", ev_show_type(ev, operation->type),
            ev_show(ev, part));
  return fits ? part : ev->unset;
}

// The getters and setters come in pairs: for the operator, its label, an argument and its label.
EvValue *ev_fold_dag_part(Ev *ev, const EvOperation *operation) {
  const EvValue *dag = operation->operands[0];
  unsigned index = operation->op - EV_OP_GETDAGOP;
  bool is_setter = index & 1;
  uint32_t is_label = index >> 1 & 1;
  bool has_key = operation->op >= EV_OP_GETDAGARG;
  uint32_t at = dag->kind == EV_DAG && has_key ? find_argument(ev, dag, operation->operands[1]) : 0;
  if (dag->kind != EV_DAG || (has_key && !at))
    return NULL;
  if (!is_setter)
    return get_part(ev, operation, dag->items[at + is_label]);

  EvValue *part = operation->operands[operation->count - 1];
  if (is_label ? part->type && part->kind != EV_STRING : !has_key && part->kind != EV_DEF)
    return NULL;
  EvValue **pairs = ev_push_items(ev, dag, 0);
  pairs[at + is_label] = part;
  if (operation->op == EV_OP_SETDAGOP)
    pairs[1] = ev->unset;
  return finish_dag(ev, pairs);
}
