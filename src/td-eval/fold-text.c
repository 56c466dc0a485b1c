// Operators on strings.

#include "td-eval/print.h"
#include "td-eval/state.h"
#include "td-eval/text.h"

#include <inttypes.h>
#include <string.h>

static size_t start_within(Ev *ev, const EvOperation *operation, const EvValue *start) {
  const EvValue *string = operation->operands[0];
  if (start->integer < 0 || (size_t)start->integer > ev_length(string))
    ev_fail(ev, "!%s starts at %" PRId64 ", outside %s", ev_operators[operation->op].name,
            start->integer, ev_show(ev, string));
  return (size_t)start->integer;
}

static EvValue *fold_substr(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  if (operands[1]->kind != EV_INT || operands[2]->kind != EV_INT)
    return NULL;
  size_t start = start_within(ev, operation, operands[1]);
  if (operands[2]->integer < 0)
    ev_fail(ev, "!substr has the negative length %" PRId64, operands[2]->integer);
  return ev_substring(ev, operands[0], start,
                      MIN((size_t)operands[2]->integer, ev_length(operands[0]) - start));
}

static EvValue *fold_find(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  if (operands[1]->kind != EV_STRING || operands[2]->kind != EV_INT)
    return NULL;
  const char *text = ev_text(operands[0]);
  const char *found = strstr(text + start_within(ev, operation, operands[2]), ev_text(operands[1]));
  return ev_int(ev, found ? found - text : -1);
}

EvValue *ev_fold_text(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  if (operands[0]->kind != EV_STRING)
    return NULL;
  switch (operation->op) {
  case EV_OP_SUBSTR:
    return fold_substr(ev, operation);
  case EV_OP_FIND:
    return fold_find(ev, operation);
  case EV_OP_TOLOWER:
  case EV_OP_TOUPPER:
    return ev_change_case(ev, operands[0], operation->op == EV_OP_TOLOWER ? EV_LOWERED : EV_RAISED);
  default:
    if (operands[1]->kind != EV_STRING)
      return NULL;
    return operation->op == EV_OP_MATCH
               ? ev->bit_values[ev_regex_matches(ev, operands[1], ev_text(operands[0]))]
               : ev_concatenate(ev, operands, 2, operands[0]->variant || operands[1]->variant);
  }
}

EvValue *ev_fold_interleave(Ev *ev, const EvOperation *operation) {
  const EvValue *list = operation->operands[0];
  EvValue *separator = operation->operands[1];
  if (list->kind != EV_LIST || separator->kind != EV_STRING)
    return NULL;
  EvValue **parts = ev_scratch(ev, 2 * (size_t)list->count);
  size_t count = 0;
  bool is_code = false;
  bool is_known = true;
  for (uint32_t i = 0; is_known && i < list->count; i++) {
    if (i > 0)
      parts[count++] = separator;
    EvValue *part =
        ev_fold_cast(ev, &(EvOperation){EV_OP_CAST, ev->string, NULL, &list->items[i], 1});
    is_known = part && part->kind == EV_STRING;
    // tblgen overlooks whether the first one is code.
    is_code |= is_known && i > 0 && part->variant;
    parts[count++] = part;
  }
  EvValue *result = is_known ? ev_concatenate(ev, parts, count, is_code) : NULL;
  ev_release(ev, parts);
  return result;
}

static EvValue *replace_text(Ev *ev, const EvValue *old, EvValue *new, EvValue *string) {
  if (ev_length(old) == 0)
    ev_fail(ev, "!subst cannot replace the empty string");
  const char *text = ev_text(string);
  size_t count = 0;
  for (const char *at = text; (at = strstr(at, ev_text(old))); at += ev_length(old))
    count += 2;
  if (count == 0 && !string->variant)
    return string;
  EvValue **parts = ev_scratch(ev, count + 1);
  size_t done = 0;
  for (size_t i = 0; i < count; i += 2) {
    size_t found = (size_t)(strstr(text + done, ev_text(old)) - text);
    parts[i] = ev_substring(ev, string, done, found - done);
    parts[i + 1] = new;
    done = found + ev_length(old);
  }
  parts[count] = ev_substring(ev, string, done, ev_length(string) - done);
  EvValue *result = ev_concatenate(ev, parts, count + 1, false);
  ev_release(ev, parts);
  return result;
}

EvValue *ev_fold_subst(Ev *ev, const EvOperation *operation) {
  EvValue *const *operands = operation->operands;
  EvKind kind = operands[0]->kind;
  if (operands[1]->kind != kind || operands[2]->kind != kind)
    return NULL;
  if (kind == EV_STRING)
    return replace_text(ev, operands[0], operands[1], operands[2]);
  if (kind != EV_DEF && kind != EV_VARIABLE)
    return NULL;
  return operands[operands[0]->plain->pointer == operands[2]->plain->pointer ? 1 : 2];
}

EvValue *ev_fold_repr(Ev *ev, const EvOperation *operation) {
  const EvValue *value = operation->operands[0];
  if (!value->is_concrete)
    return NULL;
  ev->result.reads_all_names = true;
  GString *text = arena_string(ev->arena);
  if (value->kind == EV_DEF)
    ev_print_record(text, value->pointer);
  else
    ev_print_within(text, value, EV_LONGEST);
  return ev_string(ev, text->str, text->len, false);
}
