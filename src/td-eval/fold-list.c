// Operators on lists.

#include "td-eval/resolve.h"
#include "td-eval/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Makes a list of the scratch memory from `items` on, and releases that.
static EvValue *finish_list(Ev *ev, EvValue **items, EvType *element) {
  EvValue *list = ev_list(ev, items, (size_t)(ev->scratch_top - items), element);
  ev_release(ev, items);
  return list;
}

// One that is out of range may lie in an arm of an `!if` that is never taken, so it only waits.
static bool is_index(const EvValue *list, const EvValue *index) {
  return index->kind == EV_INT && index->integer >= 0 && index->integer < list->count;
}

static bool are_indices(const EvValue *list, const EvValue *indices) {
  for (uint32_t i = 0; i < indices->count; i++)
    if (!is_index(list, indices->items[i]))
      return false;
  return true;
}

static bool holds(const EvValue *list, const EvValue *value) {
  for (uint32_t i = 0; i < list->count; i++)
    if (ev_are_equal(list->items[i], value) == 1)
      return true;
  return false;
}

static bool has_only(const EvValue *list, EvKind kind) {
  for (uint32_t i = 0; i < list->count; i++)
    if (list->items[i]->kind != kind)
      return false;
  return true;
}

static EvValue *fold_two_lists(Ev *ev, EvOperator op, const EvValue *list, const EvValue *other) {
  if (other->kind != EV_LIST || (op == EV_OP_SLICE && !are_indices(list, other)))
    return NULL;
  EvValue **items = ev_scratch(ev, 0);
  if (op == EV_OP_LISTCONCAT) {
    ev_push_items(ev, list, 0);
    ev_push_items(ev, other, 0);
  }
  for (uint32_t i = 0; op == EV_OP_LISTREMOVE && i < list->count; i++)
    if (!holds(other, list->items[i]))
      *ev_scratch(ev, 1) = list->items[i];
  for (uint32_t i = 0; op == EV_OP_SLICE && i < other->count; i++)
    *ev_scratch(ev, 1) = list->items[other->items[i]->integer];
  return finish_list(ev, items, list->type->element);
}

static EvValue *flatten(Ev *ev, EvValue *list) {
  EvType *inner = list->type->element;
  if (inner->kind != EV_TYPE_LIST)
    return list;
  if (!has_only(list, EV_LIST))
    return NULL;
  EvValue **items = ev_scratch(ev, 0);
  for (uint32_t i = 0; i < list->count; i++)
    ev_push_items(ev, list->items[i], 0);
  return finish_list(ev, items, inner->element);
}

EvValue *ev_fold_list(Ev *ev, const EvOperation *operation) {
  EvValue *list = operation->operands[0];
  const EvValue *other = operation->operands[operation->count - 1];
  if (list->kind != EV_LIST)
    return NULL;
  switch (operation->op) {
  case EV_OP_HEAD:
    return list->count ? list->items[0] : NULL;
  case EV_OP_TAIL:
    return !list->count ? NULL : ev_list(ev, list->items + 1, list->count - 1, list->type->element);
  case EV_OP_ELEMENT:
    return is_index(list, other) ? list->items[other->integer] : NULL;
  case EV_OP_LISTFLATTEN:
    return flatten(ev, list);
  default:
    return fold_two_lists(ev, operation->op, list, other);
  }
}

EvValue *ev_fold_size(Ev *ev, const EvOperation *operation) {
  const EvValue *value = operation->operands[0];
  if (value->kind != EV_LIST && value->kind != EV_DAG && value->kind != EV_STRING)
    return NULL;
  int64_t size = value->kind == EV_STRING ? value->integer
                 : value->kind == EV_DAG  ? value->count / 2 - 1
                                          : value->count;
  return ev_int(ev, operation->op == EV_OP_SIZE ? size : size == 0);
}

EvValue *ev_fold_splat(Ev *ev, const EvOperation *operation) {
  EvValue *value = operation->operands[0];
  const EvValue *count = operation->operands[1];
  if (!value->type || count->kind != EV_INT)
    return NULL;
  if (count->integer < 0)
    ev_fail(ev, "!listsplat has the negative count %" PRId64, count->integer);
  EvValue **items = ev_scratch(ev, (size_t)count->integer);
  for (int64_t i = 0; i < count->integer; i++)
    items[i] = value;
  return finish_list(ev, items, value->type);
}

EvValue *ev_fold_range(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  for (size_t i = 0; i < operation->count; i++)
    if (operands[i]->kind != EV_INT)
      return NULL;
  int64_t first = operands[0]->integer;
  int64_t last = operands[1]->integer;
  bool is_closed = operation->op == EV_OP_THROUGH;
  int64_t step = !is_closed ? operands[2]->integer : first <= last ? 1 : -1;
  if (step == 0)
    ev_fail(ev, "the step of a !range is 0");
  uint64_t distance =
      step > 0 ? (uint64_t)last - (uint64_t)first : (uint64_t)first - (uint64_t)last;
  uint64_t stride = step > 0 ? (uint64_t)step : -(uint64_t)step;
  bool is_empty = !is_closed && (step > 0 ? first >= last : first <= last);
  size_t count = is_empty ? 0 : MIN((distance - !is_closed) / stride, EV_LONGEST) + 1;
  EvValue **items = ev_scratch(ev, count);
  for (size_t i = 0; i < count; i++)
    items[i] = ev_int(ev, (int64_t)((uint64_t)first + i * (uint64_t)step));
  return finish_list(ev, items, ev->integer);
}

static EvValue *apply_body(Ev *ev, const EvOperation *operation, EvValue *item) {
  EvResolver resolver = ev_resolver_open(ev, operation->record);
  ev_resolver_bind(ev, &resolver, operation->operands[0], item);
  EvValue *result = ev_resolve(ev, operation->operands[2], &resolver);
  ev_resolver_close(ev, &resolver);
  return result;
}

static EvValue *map_dag(Ev *ev, const EvOperation *operation, const EvValue *dag) {
  EvValue **pairs = ev_scratch(ev, 0);
  ev_push_items(ev, dag, 0);
  for (uint32_t i = 0; i < dag->count; i += 2)
    pairs[i] = i > 0 && pairs[i]->kind == EV_DAG ? map_dag(ev, operation, pairs[i])
                                                 : apply_body(ev, operation, pairs[i]);
  // tblgen loses the operator's label in a dag that changes.
  if (ev->dialect < 22 && ev_dag(ev, pairs, dag->count)->plain != dag->plain)
    pairs[1] = ev->unset;
  EvValue *result = ev_dag(ev, pairs, dag->count);
  ev_release(ev, pairs);
  return result;
}

EvValue *ev_fold_map(Ev *ev, const EvOperation *operation) {
  const EvValue *list = operation->operands[1];
  if (operation->operands[0]->kind != EV_VARIABLE)
    return NULL;
  if (list->kind != EV_LIST || operation->type->kind != EV_TYPE_LIST)
    return list->kind == EV_DAG ? map_dag(ev, operation, list) : NULL;
  EvValue **items = ev_scratch(ev, 0);
  for (uint32_t i = 0; i < list->count; i++) {
    EvValue *result = apply_body(ev, operation, list->items[i]);
    int64_t is_kept = 1;
    if (operation->op == EV_OP_FILTER && !ev_as_int(result, &is_kept)) {
      ev_release(ev, items);
      return NULL;
    }
    if (is_kept)
      *ev_scratch(ev, 1) = operation->op == EV_OP_FILTER ? list->items[i] : result;
  }
  return finish_list(ev, items, operation->type->element);
}

// Pairs of a key and a position, which keeps equal keys in their order.
static int compare_keyed(const void *a, const void *b) {
  int order = 0;
  for (int i = 0; i < 2 && order == 0; i++)
    ev_compare(((EvValue *const *)a)[i], ((EvValue *const *)b)[i], &order);
  return order;
}

// It waits until the keys are all numbers, or all strings.
EvValue *ev_fold_sort(Ev *ev, const EvOperation *operation) {
  const EvValue *list = operation->operands[1];
  if (operation->operands[0]->kind != EV_VARIABLE || list->kind != EV_LIST)
    return NULL;
  EvValue **items = ev_scratch(ev, list->count);
  EvValue **keyed = ev_scratch(ev, 2 * (size_t)list->count);
  for (size_t i = 0; i < list->count; i++) {
    keyed[2 * i] = apply_body(ev, operation, list->items[i]);
    keyed[2 * i + 1] = ev_int(ev, (int64_t)i);
    if (keyed[0]->kind == EV_DEF || ev_are_equal(keyed[0], keyed[2 * i]) < 0) {
      ev_release(ev, items);
      return NULL;
    }
  }
  qsort(keyed, list->count, 2 * sizeof(EvValue *), compare_keyed);
  for (size_t i = 0; i < list->count; i++)
    items[i] = list->items[keyed[2 * i + 1]->integer];
  ev_release(ev, keyed);
  return finish_list(ev, items, operation->type->element);
}

EvValue *ev_fold_foldl(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  EvValue *total = operands[0];
  if (operands[1]->kind != EV_LIST)
    return NULL;
  for (uint32_t i = 0; i < operands[1]->count; i++) {
    EvResolver resolver = ev_resolver_open(ev, operation->record);
    ev_resolver_bind(ev, &resolver, operands[2], total);
    ev_resolver_bind(ev, &resolver, operands[3], operands[1]->items[i]);
    total = ev_resolve(ev, operands[4], &resolver);
    ev_resolver_close(ev, &resolver);
  }
  return total;
}
