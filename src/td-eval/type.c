#include "td-eval/state.h"
#include "td-eval/text.h"

#include <stdlib.h>
#include <string.h>

EvType *ev_type_bits(Ev *ev, uint32_t width) {
  EvType *type = g_hash_table_lookup(ev->bits_types, GUINT_TO_POINTER(width));
  if (type)
    return type;
  type = EV_NEW(ev, EvType);
  *type = (EvType){EV_TYPE_BITS, width};
  g_hash_table_insert(ev->bits_types, GUINT_TO_POINTER(width), type);
  return type;
}

EvType *ev_type_list(Ev *ev, EvType *element) {
  if (!element->list) {
    element->list = EV_NEW(ev, EvType);
    *element->list = (EvType){EV_TYPE_LIST, .element = element};
  }
  return element->list;
}

static int compare_classes(const void *a, const void *b) {
  return strcmp(ev_text((*(EvRecord *const *)a)->name), ev_text((*(EvRecord *const *)b)->name));
}

EvType *ev_type_record(Ev *ev, EvRecord **classes, uint32_t count) {
  g_autofree EvRecord **sorted = g_memdup2(classes, count * sizeof(EvRecord *));
  if (count > 1)
    qsort(sorted, count, sizeof(EvRecord *), compare_classes);
  GString *key = g_string_new("");
  for (uint32_t i = 0; i < count; i++)
    g_string_append_c(g_string_append(key, ev_text(sorted[i]->name)), ' ');
  EvType *type = g_hash_table_lookup(ev->record_types, key->str);
  if (!type) {
    type = arena_alloc(ev->arena, sizeof(EvType) + count * sizeof(EvRecord *));
    *type = (EvType){EV_TYPE_RECORD, count};
    for (uint32_t i = 0; i < count; i++)
      type->classes[i] = sorted[i];
    g_hash_table_insert(ev->record_types, arena_strndup(ev->arena, key->str, key->len), type);
  }
  g_string_free(key, true);
  return type;
}

static bool derives_from(const EvType *type, const EvRecord *class) {
  for (uint32_t i = 0; i < type->count; i++)
    if (type->classes[i] == class ||
        g_ptr_array_find(type->classes[i]->shape->classes, class, NULL))
      return true;
  return false;
}

bool ev_type_is(EvType *type, EvType *other) {
  if (type == other || type->known_super == other)
    return true;
  if (type->kind != other->kind)
    return false;
  if (type->kind == EV_TYPE_LIST)
    return ev_type_is(type->element, other->element);
  if (type->kind != EV_TYPE_RECORD)
    return false;
  for (uint32_t i = 0; i < other->count; i++)
    if (!derives_from(type, other->classes[i]))
      return false;
  type->known_super = other;
  return true;
}

static bool is_one_bit(const EvType *type) {
  return type->kind == EV_TYPE_BIT || (type->kind == EV_TYPE_BITS && type->count == 1);
}

bool ev_type_converts(EvType *type, EvType *other) {
  if (type->kind == EV_TYPE_LIST && other->kind == EV_TYPE_LIST)
    return ev_type_converts(type->element, other->element);
  if (type->kind <= EV_TYPE_INT && other->kind <= EV_TYPE_INT)
    return type == other || type->kind == EV_TYPE_INT || other->kind == EV_TYPE_INT ||
           (is_one_bit(type) && is_one_bit(other));
  return ev_type_is(type, other);
}

static void add_common_classes(EvRecord *class, const EvType *other, GPtrArray *common) {
  if (derives_from(other, class))
    list_add_once(common, class);
  else
    EACH(EvRecord, parent, class->shape->parents)
      add_common_classes(parent, other, common);
}

EvType *ev_type_common(Ev *ev, EvType *a, EvType *b) {
  if (a == b || !a || !b)
    return a ? a : b;
  if (a->kind == EV_TYPE_RECORD && b->kind == EV_TYPE_RECORD) {
    g_autoptr(GPtrArray) common = g_ptr_array_new();
    for (uint32_t i = 0; i < a->count; i++)
      add_common_classes(a->classes[i], b, common);
    return ev_type_record(ev, (EvRecord **)common->pdata, common->len);
  }
  if (ev_type_converts(a, b))
    return b;
  if (ev_type_converts(b, a))
    return a;
  bool are_lists = a->kind == EV_TYPE_LIST && b->kind == EV_TYPE_LIST;
  EvType *element = are_lists ? ev_type_common(ev, a->element, b->element) : NULL;
  return element ? ev_type_list(ev, element) : NULL;
}

const EvField *ev_type_field(const EvType *type, const char *name) {
  for (uint32_t i = 0; type && type->kind == EV_TYPE_RECORD && i < type->count; i++) {
    int position = ev_shape_find(type->classes[i]->shape, name);
    if (position >= 0)
      return ev_shape_field(type->classes[i]->shape, (uint32_t)position);
  }
  return NULL;
}
