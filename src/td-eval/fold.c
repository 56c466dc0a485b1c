// Operators on numbers and records.

#include "base/llvm-regex.h"
#include "td-eval/resolve.h"
#include "td-eval/text.h"

#include <inttypes.h>
#include <string.h>

#define OPERATOR_INFO(name, spelling, fewest, most, fold) {spelling, fewest, most, ev_fold_##fold},
const EvOperatorInfo ev_operators[EV_OPERATOR_COUNT] = {EV_OPERATORS(OPERATOR_INFO)};

EvValue *ev_apply(Ev *ev, const EvOperation *operation) {
  EvValue *result = ev_operators[operation->op].fold(ev, operation);
  if (result)
    return result;
  bool is_lookup = operation->op == EV_OP_EXISTS || operation->op == EV_OP_INSTANCES ||
                   (operation->op == EV_OP_CAST && operation->type->kind == EV_TYPE_RECORD);
  return ev_make(ev,
                 (EvKey){EV_OPERATION, operation->op, operation->type, operation->given, 0,
                         operation->operands, operation->count, is_lookup ? EV_MASK_PENDING : 0});
}

EvValue *ev_field_of(Ev *ev, EvValue *record, const char *name, EvType *type,
                     const EvRecord *current) {
  if (record->kind == EV_DEF) {
    const EvRecord *def = record->pointer;
    int position = ev_shape_find(def->shape, name);
    if (def == current)
      ev_fail(ev, "'%s' reads its own field '%s' through its name", ev_record_name(ev, def), name);
    if (position >= 0 && def->values[position]->is_concrete)
      return def->values[position];
  }
  return ev_make(ev,
                 (EvKey){EV_FIELD_OF, .type = type, .pointer = name, .items = &record, .count = 1});
}

static int64_t calculate(Ev *ev, EvOperator op, int64_t a, int64_t b) {
  if (op == EV_OP_DIV && (b == 0 || (a == INT64_MIN && b == -1)))
    ev_fail(ev, "%" PRId64 " cannot be divided by %" PRId64, a, b);
  if (op == EV_OP_LOGTWO && a <= 0)
    ev_fail(ev, "!logtwo needs a positive number, not %" PRId64, a);
  unsigned shift = (unsigned)b % 64;
  switch (op) {
  case EV_OP_ADD:
    return (int64_t)((uint64_t)a + (uint64_t)b);
  case EV_OP_SUB:
    return (int64_t)((uint64_t)a - (uint64_t)b);
  case EV_OP_MUL:
    return (int64_t)((uint64_t)a * (uint64_t)b);
  case EV_OP_DIV:
    return a / b;
  case EV_OP_AND:
    return a & b;
  case EV_OP_OR:
    return a | b;
  case EV_OP_XOR:
    return a ^ b;
  case EV_OP_SHL:
    return (int64_t)((uint64_t)a << shift);
  case EV_OP_SRA:
    return a >> shift;
  case EV_OP_SRL:
    return (int64_t)((uint64_t)a >> shift);
  case EV_OP_NOT:
    return !a;
  default:
    return g_bit_storage((gulong)a) - 1;
  }
}

EvValue *ev_fold_arithmetic(Ev *ev, const EvOperation *operation) {
  int64_t a = 0;
  int64_t b = 0;
  if (!ev_as_int(operation->operands[0], &a) ||
      !ev_as_int(operation->operands[operation->count - 1], &b))
    return NULL;
  return ev_int(ev, calculate(ev, operation->op, a, b));
}

bool ev_compare(const EvValue *a, const EvValue *b, int *order) {
  int64_t first = 0;
  int64_t second = 0;
  if (a->kind == EV_STRING && b->kind == EV_STRING)
    *order = a == b ? 0 : strcmp(ev_text(a), ev_text(b));
  else if (a->kind == EV_DEF && b->kind == EV_DEF)
    *order = a->plain != b->plain;
  else if (ev_as_int(a, &first) && ev_as_int(b, &second))
    *order = (first > second) - (first < second);
  else
    return false;
  return true;
}

int ev_are_equal(const EvValue *a, const EvValue *b) {
  int order = 0;
  return ev_compare(a, b, &order) ? order == 0 : -1;
}

EvValue *ev_fold_comparison(Ev *ev, const EvOperation *operation) {
  int order = 0;
  if (!ev_compare(operation->operands[0], operation->operands[1], &order))
    return NULL;
  const bool results[] = {order == 0, order != 0, order<0, order <= 0, order> 0, order >= 0};
  return ev->bit_values[results[operation->op - EV_OP_EQ]];
}

// The operands of `!cond` are pairs of a condition and a value.
EvValue *ev_fold_choice(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  int64_t condition = 0;
  if (operation->op == EV_OP_IF)
    return ev_as_int(operands[0], &condition) ? operands[condition ? 1 : 2] : NULL;
  for (size_t i = 0; i < operation->count; i += 2) {
    if (!ev_as_int(operands[i], &condition))
      return NULL;
    if (condition)
      return ev_cast(ev, operands[i + 1], operation->type);
  }
  ev_fail(ev, "no condition of a !cond is true");
}

static bool is_own_name(Ev *ev, const EvRecord *record, const EvValue *name) {
  const EvValue *own = record ? record->name : ev->unset;
  return ev_are_equal(own->kind == EV_ANONYMOUS ? ev_anonymous_text(ev, own) : own, name) == 1;
}

// Whether the lookup has an answer yet. A record finds itself only once it is complete.
static bool find_def(Ev *ev, const EvOperation *operation, EvRecord **def) {
  EvValue *name = operation->operands[0];
  if (name->kind != EV_STRING || (ev->dialect < 17 && !operation->record && !operation->is_final))
    return false;
  g_hash_table_add(ev->result.sought, name->plain);
  *def = ev_look_up(ev, name);
  if (!*def && operation->is_final && is_own_name(ev, operation->record, name))
    *def = operation->record;
  if (*def)
    ev_note_lookup(ev, name, *def);
  return *def || operation->is_final;
}

static EvValue *cast_to_string(Ev *ev, EvValue *value) {
  int64_t integer = 0;
  if (value->kind == EV_DEF) {
    EvValue *name = ((const EvRecord *)value->pointer)->name;
    ((EvRecord *)value->pointer)->is_name_read = true;
    return name->kind == EV_ANONYMOUS ? ev_anonymous_text(ev, name) : name;
  }
  if (!ev_as_int(value, &integer))
    return ev_convert(ev, value, ev->string);
  char text[sizeof "-9223372036854775808"];
  return ev_string(ev, text, (size_t)g_snprintf(text, sizeof text, "%" PRId64, integer), false);
}

EvValue *ev_fold_cast(Ev *ev, const EvOperation *operation) {
  EvValue *value = operation->operands[0];
  EvRecord *def = NULL;
  if (operation->type == ev->string)
    return cast_to_string(ev, value);
  if (operation->type->kind != EV_TYPE_RECORD || value->kind != EV_STRING)
    return ev_convert(ev, value, operation->type);
  if (!find_def(ev, operation, &def) || (!def && ev_is_lenient(ev)))
    return NULL;
  if (!def)
    ev_fail(ev, "!cast finds no record named '%s'", ev_text(value));
  EvValue *found = ev_def_value(ev, def);
  if (!ev_type_is(found->type, operation->type) && !ev_is_lenient(ev))
    ev_fail(ev, "!cast wants a %s, and '%s' is none", ev_show_type(ev, operation->type),
            ev_text(value));
  return found;
}

EvValue *ev_fold_exists(Ev *ev, const EvOperation *operation) {
  EvRecord *def = NULL;
  if (!find_def(ev, operation, &def))
    return NULL;
  return ev_int(ev, def && ev_type_is(ev_shape_type(ev, def->shape), operation->given));
}

EvValue *ev_fold_test(Ev *ev, const EvOperation *operation) {
  const EvValue *value = operation->operands[0];
  if (operation->op == EV_OP_INITIALIZED)
    return value->is_concrete ? ev_int(ev, value != ev->unset) : NULL;
  if (!value->type)
    return NULL;
  if (ev_type_converts(value->type, operation->given))
    return ev_int(ev, 1);
  // A variable of a class may yet turn out to be a def of a subclass.
  bool may_be = operation->given->kind == EV_TYPE_RECORD && value->kind != EV_DEF &&
                (ev_type_converts(operation->given, value->type) ||
                 (ev->dialect >= 20 && value->type->kind == EV_TYPE_RECORD));
  return may_be ? NULL : ev_int(ev, 0);
}

static const GRegex *regex_of(Ev *ev, const EvValue *pattern) {
  GRegex *regex = g_hash_table_lookup(ev->regexes, pattern->plain);
  if (regex)
    return regex;
  regex = llvm_regex_compile(ev_text(pattern));
  if (!regex)
    ev_fail(ev, "%s is not a valid regular expression", ev_show(ev, pattern));
  g_hash_table_insert(ev->regexes, pattern->plain,
                      arena_own(ev->arena, regex, (GDestroyNotify)g_regex_unref));
  return regex;
}

bool ev_regex_matches(Ev *ev, const EvValue *pattern, const char *text) {
  GError *error = NULL;
  bool matches = g_regex_match_full(regex_of(ev, pattern), text, -1, 0, 0, NULL, &error);
  if (!error)
    return matches;
  g_error_free(error);
  ev_fail(ev, "the regular expression %s takes too many steps", ev_show(ev, pattern));
}

static int compare_names(const void *a, const void *b) {
  return ev_compare_names((*(EvValue *const *)a)->pointer, (*(EvValue *const *)b)->pointer);
}

EvValue *ev_fold_instances(Ev *ev, const EvOperation *operation) {
  const EvValue *pattern = operation->operands[0];
  if (pattern->kind != EV_STRING || (operation->record && !operation->is_final))
    return NULL;
  // An invalid one is an error even where there is no record to try.
  regex_of(ev, pattern);
  ev->result.reads_all_names = true;
  EvValue **found = ev_scratch(ev, ev->result.defs->len);
  size_t count = 0;
  EACH(const EvRecord, def, ev->result.defs)
    if (ev_type_is(def->self->type, operation->given) &&
        ev_regex_matches(ev, pattern, ev_text(def->name)))
      found[count++] = def->self;
  qsort(found, count, sizeof(EvValue *), compare_names);
  EvValue *list = ev_list(ev, found, count, operation->given);
  ev_release(ev, found);
  return list;
}
