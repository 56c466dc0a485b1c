#include "td-eval/state.h"

#include <string.h>

enum { INTEGER_BITS = 64 };

bool ev_as_int(const EvValue *value, int64_t *integer) {
  if (value->kind == EV_INT || value->kind == EV_BIT) {
    *integer = value->integer;
    return true;
  }
  if (value->kind != EV_BITS)
    return false;
  uint64_t bits = 0;
  for (uint32_t i = 0; i < value->count; i++) {
    if (value->items[i]->kind != EV_BIT)
      return false;
    bits |= (uint64_t)value->items[i]->integer << i % INTEGER_BITS;
  }
  *integer = (int64_t)bits;
  return true;
}

EvValue *ev_bit_of(Ev *ev, EvValue *value, uint32_t index) {
  if (value->kind == EV_BITS)
    return index < value->count ? value->items[index] : ev->unset;
  if (value->kind == EV_INT)
    return ev->bit_values[index < INTEGER_BITS && (uint64_t)value->integer >> index & 1];
  if (!value->type || value->type == ev->bit)
    return value;
  return ev_make(
      ev, (EvKey){EV_BIT_OF, .type = ev->bit, .integer = index, .items = &value, .count = 1});
}

static EvValue *convert_int(Ev *ev, EvValue *value, EvType *type) {
  int64_t integer = value->integer;
  if (type == ev->bit)
    return integer == 0 || integer == 1 ? ev->bit_values[integer] : NULL;
  uint32_t width = type->count;
  if (type->kind != EV_TYPE_BITS ||
      (width < INTEGER_BITS && integer >> width != 0 && (!width || integer >> (width - 1) != -1)))
    return NULL;
  EvValue **bits = ev_scratch(ev, width);
  for (uint32_t i = 0; i < width; i++)
    bits[i] = ev_bit_of(ev, value, i);
  value = ev_make(ev, (EvKey){EV_BITS, .type = type, .items = bits, .count = width});
  ev_release(ev, bits);
  return value;
}

static EvValue *convert_list(Ev *ev, EvValue *list, EvType *type) {
  EvValue **items = ev_scratch(ev, list->count);
  bool is_changed = false;
  uint32_t done = 0;
  for (; done < list->count && (items[done] = ev_convert(ev, list->items[done], type->element));
       done++)
    is_changed |= items[done] != list->items[done];
  EvValue *result = done < list->count ? NULL
                    : is_changed       ? ev_list(ev, items, done, type->element)
                                       : list;
  ev_release(ev, items);
  return result;
}

EvValue *ev_convert(Ev *ev, EvValue *value, EvType *type) {
  if (!value->type || ev_type_is(value->type, type))
    return value;
  int64_t integer = 0;
  if (value->kind == EV_INT)
    return convert_int(ev, value, type);
  if (value->kind == EV_LIST)
    return type->kind == EV_TYPE_LIST ? convert_list(ev, value, type) : NULL;
  if (type == ev->integer)
    return ev_as_int(value, &integer) ? ev_int(ev, integer) : NULL;
  if (value->kind == EV_BITS)
    return type == ev->bit && value->count == 1 ? value->items[0] : NULL;
  bool wants_one_bit = type->kind == EV_TYPE_BITS && type->count == 1;
  return wants_one_bit && value->type == ev->bit ? ev_bits(ev, &value, 1) : NULL;
}

EvValue *ev_cast(Ev *ev, EvValue *value, EvType *type) {
  EvValue *converted = ev_convert(ev, value, type);
  if (converted || !ev_type_converts(value->type, type))
    return converted;
  return ev_apply(ev, &(EvOperation){EV_OP_CAST, type, type, &value, 1});
}

EvValue *ev_cast_for(Ev *ev, const char *what, EvValue *value, EvType *type) {
  EvValue *cast = ev_cast(ev, value, type);
  if (cast || ev_is_lenient(ev))
    return cast ? cast : value;
  const char *quote = strchr(what, ' ') ? "" : "'";
  ev_fail(ev, "%s%s%s has the type %s, and cannot take %s of the type %s", quote, what, quote,
          ev_show_type(ev, type), ev_show(ev, value), ev_show_type(ev, value->type));
}
