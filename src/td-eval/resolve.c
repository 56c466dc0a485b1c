#include "td-eval/resolve.h"

#include <string.h>

EvResolver ev_resolver_open(Ev *ev, EvRecord *record) {
  return (EvResolver){.id = ++ev->resolvers, .record = record, .bindings = ev_scratch(ev, 0)};
}

void ev_resolver_bind(Ev *ev, EvResolver *resolver, EvValue *variable, EvValue *value) {
  EvValue **binding = ev_scratch(ev, EV_BINDING_SIZE);
  binding[0] = variable;
  binding[1] = value;
  binding[2] = NULL;
  resolver->binding_count++;
  resolver->mask |= variable->mask;
}

void ev_resolver_bind_arguments(Ev *ev, EvResolver *resolver, const EvTemplate *template,
                                EvValue *const *arguments) {
  for (guint i = 0; i < template->parameters->len; i++) {
    const EvParameter *parameter = &g_array_index(template->parameters, EvParameter, i);
    ev_resolver_bind(ev, resolver, parameter->variable,
                     arguments[i] ? arguments[i] : parameter->fallback);
  }
}

// A default may use the other arguments, so a value is itself resolved when it is first needed.
static EvValue *find_binding(Ev *ev, EvResolver *resolver, const EvValue *variable) {
  for (size_t i = resolver->binding_count; i-- > 0;) {
    EvValue **binding = resolver->bindings + i * EV_BINDING_SIZE;
    if (binding[0]->pointer != variable->pointer)
      continue;
    EvValue *value = binding[1];
    if (resolver->record && value == resolver->record->name)
      resolver->record->is_name_read = true;
    if (!binding[2] && resolver->binding_count > 1 && value && value->mask & resolver->mask) {
      binding[1] = NULL;
      binding[1] = ev_resolve(ev, value, resolver);
      binding[2] = ev->unset;
    }
    return binding[1];
  }
  return NULL;
}

// A field that is unset, or that is being resolved, stays a variable.
static EvValue *find_field(Ev *ev, EvResolver *resolver, const EvValue *variable) {
  static EvValue in_progress;
  const EvRecord *record = resolver->record;
  int position = ev_shape_find(record->shape, variable->pointer);
  EvValue *value = position < 0 ? ev->unset : record->values[position];
  if (value == ev->unset)
    return NULL;
  EvValue **known = &resolver->fields[position];
  if (*known)
    return *known == &in_progress ? NULL : *known;
  *known = &in_progress;
  return *known = ev_resolve(ev, value, resolver);
}

static EvValue *find(Ev *ev, EvResolver *resolver, const EvValue *variable) {
  for (; resolver->outer; resolver = resolver->outer)
    for (int i = 0; i < 2; i++)
      if (resolver->hidden[i] && resolver->hidden[i]->pointer == variable->pointer)
        return NULL;
  return resolver->fields ? find_field(ev, resolver, variable)
                          : find_binding(ev, resolver, variable);
}

static EvResolver nested(Ev *ev, EvResolver *outer, const EvValue *first, const EvValue *second) {
  return (EvResolver){outer->mask,   ++ev->resolvers, outer->is_final,
                      outer->record, .outer = outer,  .hidden = {first, second}};
}

static EvValue *resolve_bits(Ev *ev, EvValue *value, EvResolver *resolver) {
  EvValue **bits = ev_scratch(ev, value->count);
  EvValue *source = NULL;
  EvValue *resolved = NULL;
  bool is_changed = false;
  for (uint32_t i = 0; i < value->count; i++) {
    EvValue *old = bits[i] = value->items[i];
    if (!(old->mask & resolver->mask))
      continue;
    bool is_part = old->kind == EV_BIT_OF;
    if (source != (is_part ? old->items[0] : old)) {
      source = is_part ? old->items[0] : old;
      resolved = ev_resolve(ev, source, resolver);
    }
    EvValue *bit =
        resolved == source ? old : ev_bit_of(ev, resolved, is_part ? (uint32_t)old->integer : 0);
    // An encoding keeps its references to operand fields, which are unset.
    bits[i] = bit == ev->unset && resolver->fields ? old : bit;
    is_changed |= bits[i] != old;
  }
  value = is_changed ? ev_remake(ev, value, bits) : value;
  ev_release(ev, bits);
  return value;
}

// Returns whether any item changed.
static bool resolve_items(Ev *ev, const EvValue *value, EvResolver *resolver, EvValue **items,
                          uint32_t first, uint32_t end) {
  bool is_changed = false;
  for (uint32_t i = first; i < end; i++) {
    items[i] = value->items[i] ? ev_resolve(ev, value->items[i], resolver) : NULL;
    is_changed |= items[i] != value->items[i];
  }
  return is_changed;
}

static EvValue *resolve_container(Ev *ev, EvValue *value, EvResolver *resolver) {
  EvValue **items = ev_scratch(ev, value->count);
  // The arguments of a dag come before its operator.
  uint32_t first = value->kind == EV_DAG ? 2 : 0;
  bool is_changed = resolve_items(ev, value, resolver, items, first, value->count);
  is_changed |= resolve_items(ev, value, resolver, items, 0, first);
  value = is_changed ? ev_remake(ev, value, items) : value;
  ev_release(ev, items);
  return value;
}

// A lookup among the arguments waits for the new record, not for this one.
static EvValue *resolve_instance(Ev *ev, EvValue *value, EvResolver *resolver) {
  EvResolver inner = nested(ev, resolver, NULL, NULL);
  inner.is_final = false;
  EvValue **items = ev_scratch(ev, value->count);
  if (resolve_items(ev, value, resolver->is_final ? &inner : resolver, items, 0, value->count))
    value = ev_instance(ev, (EvRecord *)value->pointer, items, value->integer);
  ev_release(ev, items);
  return value;
}

// Returns how many operands are left. The value of a false condition is resolved all the same.
static uint32_t resolve_cases(Ev *ev, const EvValue *cond, EvResolver *resolver, EvValue **items) {
  if (ev->dialect < 21) {
    for (uint32_t parity = 0; parity < 2; parity++)
      for (uint32_t i = parity; i < cond->count; i += 2)
        resolve_items(ev, cond, resolver, items, i, i + 1);
    return cond->count;
  }
  for (uint32_t i = 0; i < cond->count; i += 2) {
    resolve_items(ev, cond, resolver, items, i, i + 2);
    int64_t holds = 0;
    if (ev->dialect >= TD_DIALECT_SHORT_COND && ev_as_int(items[i], &holds) && holds)
      return i + 2;
  }
  return cond->count;
}

// Returns how many operands are left.
static uint32_t resolve_operands(Ev *ev, const EvValue *value, EvResolver *resolver,
                                 EvValue **items) {
  EvValue *const *old = value->items;
  EvOperator op = value->variant;
  if (op == EV_OP_COND)
    return resolve_cases(ev, value, resolver, items);
  if (op == EV_OP_FOREACH || op == EV_OP_FILTER || op == EV_OP_SORT) {
    EvResolver inner = nested(ev, resolver, items[0] = old[0], NULL);
    resolve_items(ev, value, resolver, items, 1, 2);
    resolve_items(ev, value, &inner, items, 2, 3);
  } else if (op == EV_OP_FOLDL) {
    EvResolver inner = nested(ev, resolver, items[2] = old[2], items[3] = old[3]);
    resolve_items(ev, value, resolver, items, 0, 2);
    resolve_items(ev, value, &inner, items, 4, 5);
  } else {
    resolve_items(ev, value, resolver, items, 0, value->count);
  }
  return value->count;
}

// What an operation comes to by its first operand alone; NULL if it needs the others.
static EvValue *short_circuit(Ev *ev, EvValue *value, EvResolver *resolver) {
  bool is_logical =
      ev->dialect >= 20 && (value->variant == EV_OP_AND || value->variant == EV_OP_OR);
  int64_t first = 0;
  if ((value->variant != EV_OP_IF && !is_logical) ||
      !ev_as_int(ev_resolve(ev, value->items[0], resolver), &first))
    return NULL;
  if (is_logical)
    return first == (value->variant == EV_OP_AND ? 0 : -1) ? ev_int(ev, first) : NULL;
  return ev_resolve(ev, value->items[first ? 1 : 2], resolver);
}

static EvValue *resolve_operation(Ev *ev, EvValue *value, EvResolver *resolver) {
  EvValue *result = short_circuit(ev, value, resolver);
  if (result)
    return result;
  EvValue **items = ev_scratch(ev, value->count);
  bool is_due = resolver->is_final && value->mask & EV_MASK_PENDING;
  uint32_t count = resolve_operands(ev, value, resolver, items);
  if (is_due || count < value->count || memcmp(items, value->items, count * sizeof(EvValue *)) != 0)
    value = ev_apply(ev, &(EvOperation){value->variant, value->type, (EvType *)value->pointer,
                                        items, count, resolver->record, resolver->is_final});
  ev_release(ev, items);
  return value;
}

static EvValue *resolve_compound(Ev *ev, EvValue *value, EvResolver *resolver) {
  switch (value->kind) {
  case EV_BITS:
    return resolve_bits(ev, value, resolver);
  case EV_OPERATION:
    return resolve_operation(ev, value, resolver);
  case EV_INSTANCE:
    return resolve_instance(ev, value, resolver);
  case EV_BIT_OF:
  case EV_FIELD_OF: {
    EvValue *base = ev_resolve(ev, value->items[0], resolver);
    return base == value->items[0] ? value
           : value->kind == EV_BIT_OF
               ? ev_bit_of(ev, base, (uint32_t)value->integer)
               : ev_field_of(ev, base, value->pointer, value->type, resolver->record);
  }
  default:
    return resolve_container(ev, value, resolver);
  }
}

static EvValue *resolve_anonymous(Ev *ev, EvValue *name, const EvResolver *resolver) {
  while (resolver->outer)
    resolver = resolver->outer;
  if (!resolver->fields)
    return name;
  return ev_anonymous_text(ev, name == resolver->first_name ? resolver->last_name : name);
}

EvValue *ev_resolve_within(Ev *ev, EvValue *value, EvResolver *resolver) {
  if (value->memo_owner == resolver->id)
    return value->memo;
  if (value->kind == EV_ANONYMOUS)
    return resolve_anonymous(ev, value, resolver);
  ev_enter(ev);
  EvValue *result = NULL;
  if (value->kind == EV_VARIABLE) {
    result = find(ev, resolver, value);
  } else {
    result = value->memo = resolve_compound(ev, value, resolver);
    value->memo_owner = resolver->id;
  }
  ev_leave(ev);
  return result ? result : value;
}

const EvCheck *ev_resolve_checks(Ev *ev, const EvCheck *check, EvResolver *resolver) {
  if (!check)
    return NULL;
  ev_enter(ev);
  EvCheck resolved = {.earlier = ev_resolve_checks(ev, check->earlier, resolver),
                      .site = check->site};
  ev_leave(ev);
  resolved.condition = check->condition ? ev_resolve(ev, check->condition, resolver) : NULL;
  resolved.message = ev_resolve(ev, check->message, resolver);
  if (resolved.earlier == check->earlier && resolved.condition == check->condition &&
      resolved.message == check->message)
    return check;
  EvCheck *copy = EV_NEW(ev, EvCheck);
  *copy = resolved;
  return copy;
}

void ev_resolve_record(Ev *ev, EvRecord *record, EvResolver *resolver) {
  const EvRecord *outer_subject = ev->subject;
  ev->subject = record;
  record->name = ev_resolve(ev, record->name, resolver);
  uint64_t mask = resolver->mask;
  for (uint32_t position = 0, count = record->shape->fields->len; position < count; position++) {
    EvValue *old = record->values[position];
    EvValue *value = old->mask & mask ? ev_resolve_within(ev, old, resolver) : old;
    if (value != old)
      ev_record_set(ev, record, position, value);
  }
  record->checks = ev_resolve_checks(ev, record->checks, resolver);
  ev->subject = outer_subject;
}
