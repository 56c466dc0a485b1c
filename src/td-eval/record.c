#include "td-eval/state.h"
#include "td-eval/text.h"

#include <string.h>

enum { VALUES_PER_SIZE = 8, FIRST_INDEX_SIZE = 8 };

// What deriving from one class does to one shape.
typedef struct {
  EvShape *shape;
  uint32_t *positions; // Of each field of the class.
} Transition;

EvShape *ev_shape_empty(Ev *ev) {
  EvShape *shape = EV_NEW(ev, EvShape);
  *shape = (EvShape){.fields = arena_list(ev->arena),
                     .index = ev_alloc(ev, FIRST_INDEX_SIZE * sizeof(uint32_t)),
                     .index_size = FIRST_INDEX_SIZE,
                     .classes = arena_list(ev->arena),
                     .parents = arena_list(ev->arena)};
  return shape;
}

static void index_field(EvShape *shape, uint32_t position) {
  uint32_t at = ev_shape_hash(ev_shape_field(shape, position)->name);
  while (shape->index[at &= shape->index_size - 1])
    at++;
  shape->index[at] = position + 1;
}

static void reindex(Ev *ev, EvShape *shape) {
  while (shape->index_size < 2 * shape->fields->len)
    shape->index_size *= 2;
  shape->index = ev_alloc(ev, shape->index_size * sizeof(uint32_t));
  for (uint32_t position = 0; position < shape->fields->len; position++)
    index_field(shape, position);
}

static GPtrArray *copy_list(Ev *ev, GPtrArray *list) {
  GPtrArray *copy = arena_list(ev->arena);
  g_ptr_array_extend(copy, list, NULL, NULL);
  return copy;
}

static EvShape *copy_shape(Ev *ev, const EvShape *shape) {
  EvShape *copy = EV_NEW(ev, EvShape);
  *copy = *shape;
  copy->fields = copy_list(ev, shape->fields);
  size_t size = shape->index_size * sizeof(uint32_t);
  copy->index = memcpy(ev_alloc(ev, size), shape->index, size);
  return copy;
}

static uint32_t shape_add(Ev *ev, EvShape *shape, const EvField *field) {
  g_ptr_array_add(shape->fields, (EvField *)field);
  if (shape->index_size < 2 * shape->fields->len)
    reindex(ev, shape);
  else
    index_field(shape, shape->fields->len - 1);
  return shape->fields->len - 1;
}

EvType *ev_shape_type(Ev *ev, EvShape *shape) {
  if (!shape->type)
    shape->type = ev_type_record(ev, (EvRecord **)shape->parents->pdata, shape->parents->len);
  return shape->type;
}

// Expanding a defm makes and drops many arrays of like sizes, so they are used again.
static void release_values(Ev *ev, EvRecord *record) {
  uint32_t size = record->capacity / VALUES_PER_SIZE;
  if (size == 0 || size >= EV_SPARE_SIZES)
    return;
  record->values[0] = (EvValue *)ev->spare_values[size];
  ev->spare_values[size] = record->values;
}

static void reserve(Ev *ev, EvRecord *record, uint32_t kept, uint32_t count) {
  if (count <= record->capacity)
    return;
  uint32_t size = (count + VALUES_PER_SIZE - 1) / VALUES_PER_SIZE;
  size = size < EV_SPARE_SIZES ? size : size * 2;
  EvValue **values = size < EV_SPARE_SIZES ? ev->spare_values[size] : NULL;
  if (values)
    ev->spare_values[size] = (EvValue **)values[0];
  else
    values = ev_alloc(ev, sizeof(EvValue *) * size * VALUES_PER_SIZE);
  if (kept)
    memcpy(values, record->values, kept * sizeof(EvValue *));
  release_values(ev, record);
  record->values = values;
  record->capacity = size * VALUES_PER_SIZE;
}

static EvRecord *allocate(Ev *ev) {
  if (++ev->records > EV_MOST_RECORDS)
    ev_fail(ev, "there are more than %d records; does a loop run away?", EV_MOST_RECORDS);
  return EV_NEW(ev, EvRecord);
}

EvRecord *ev_record_new(Ev *ev, EvValue *name, TdSite site) {
  EvStep *step = EV_NEW(ev, EvStep);
  step->site = site;
  EvRecord *record = allocate(ev);
  *record = (EvRecord){name, ev->empty_shape, .steps = step};
  return record;
}

EvRecord *ev_record_copy(Ev *ev, const EvRecord *record) {
  EvRecord *copy = allocate(ev);
  *copy = *record;
  copy->capacity = 0;
  reserve(ev, copy, record->shape->fields->len, record->shape->fields->len);
  return copy;
}

void ev_record_drop(Ev *ev, EvRecord *record) {
  release_values(ev, record);
  *record = (EvRecord){0};
  ev->records--;
}

static EvValue *as_single_bits(Ev *ev, EvValue *value, EvType *type) {
  EvValue **bits = ev_scratch(ev, type->count);
  for (uint32_t i = 0; i < type->count; i++)
    bits[i] = ev_bit_of(ev, value, i);
  value = ev_make(ev, (EvKey){EV_BITS, .type = type, .items = bits, .count = type->count});
  ev_release(ev, bits);
  return value;
}

void ev_record_set(Ev *ev, EvRecord *record, uint32_t position, EvValue *value) {
  const EvField *field = ev_shape_field(record->shape, position);
  EvValue *cast =
      value->type == field->type ? value : ev_cast_for(ev, field->name, value, field->type);
  bool needs_bits = field->type->kind == EV_TYPE_BITS && cast->kind != EV_BITS;
  record->values[position] = needs_bits ? as_single_bits(ev, cast, field->type) : cast;
}

void ev_record_declare(Ev *ev, EvRecord *record, const EvField *field) {
  int known = ev_shape_find(record->shape, field->name);
  uint32_t position = (uint32_t)known;
  if (known < 0) {
    if (record->shape->owner != record)
      record->shape = copy_shape(ev, record->shape);
    record->shape->owner = record;
    position = shape_add(ev, record->shape, field);
    reserve(ev, record, position, position + 1);
  }
  if (record->template && record->template->transitions)
    g_hash_table_remove_all(record->template->transitions);
  ev_record_set(ev, record, position,
                field->type->kind == EV_TYPE_BITS ? as_single_bits(ev, ev->unset, field->type)
                                                  : ev->unset);
}

static void add_class(Ev *ev, EvShape *shape, EvRecord *class) {
  // A class may be inherited along two paths from LLVM 21 on.
  if (ev->dialect < 21 && g_ptr_array_find(shape->classes, class, NULL))
    ev_fail(ev, "the record already derives from '%s'", ev_text(class->name));
  g_ptr_array_add(shape->classes, class);
}

static const Transition *transition(Ev *ev, EvShape *from, EvRecord *class) {
  GHashTable **known = &class->template->transitions;
  *known = *known ? *known : arena_table(ev->arena);
  Transition *way = g_hash_table_lookup(*known, from);
  if (way)
    return way;
  const EvShape *brought = class->shape;
  way = EV_NEW(ev, Transition);
  way->positions = ev_alloc(ev, brought->fields->len * sizeof(uint32_t));
  EvShape *shape = way->shape = copy_shape(ev, from->fields->len ? from : brought);
  *shape = (EvShape){NULL,
                     shape->fields,
                     shape->index,
                     shape->index_size,
                     copy_list(ev, from->classes),
                     copy_list(ev, from->parents)};
  for (uint32_t i = 0; i < brought->fields->len; i++) {
    const EvField *field = ev_shape_field(brought, i);
    int position = ev_shape_find(shape, field->name);
    way->positions[i] = position < 0 ? shape_add(ev, shape, field) : (uint32_t)position;
  }
  EACH(EvRecord, ancestor, brought->classes)
    add_class(ev, shape, ancestor);
  add_class(ev, shape, class);
  g_ptr_array_add(shape->parents, class);
  g_hash_table_insert(*known, from, way);
  return way;
}

static const EvCheck *append_checks(Ev *ev, const EvCheck *own, const EvCheck *brought) {
  if (!own || !brought)
    return own ? own : brought;
  EvCheck *copy = EV_NEW(ev, EvCheck);
  *copy = *brought;
  copy->earlier = append_checks(ev, own, brought->earlier);
  return copy;
}

void ev_record_inherit(Ev *ev, EvRecord *record, EvRecord *class) {
  const Transition *way = transition(ev, record->shape, class);
  uint32_t own = record->shape->fields->len;
  reserve(ev, record, own, way->shape->fields->len);
  record->shape = way->shape;
  for (uint32_t i = 0; i < class->shape->fields->len; i++)
    if (way->positions[i] < own)
      ev_record_set(ev, record, way->positions[i], class->values[i]);
    else
      record->values[way->positions[i]] = class->values[i];
  record->checks = append_checks(ev, record->checks, class->checks);
}

void ev_record_note_setting(Ev *ev, EvRecord *record, TdSite site, const EvRecord *class) {
  if (!ev->options.keeps_history && !ev->options.keeps_settings)
    return;
  EvSetting *setting = EV_NEW(ev, EvSetting);
  *setting = (EvSetting){site, class, record->settings};
  record->settings = setting;
}

static void add_settings(const EvRecord *record, const char *field, GPtrArray *sites) {
  for (const EvSetting *setting = record->settings; setting; setting = setting->earlier)
    if (setting->class && ev_shape_find(setting->class->shape, field) >= 0)
      add_settings(setting->class, field, sites);
    else if (!setting->class && td_name(setting->site.unit->file, setting->site.node) == field)
      g_ptr_array_add(sites, (TdSite *)&setting->site);
}

GPtrArray *ev_record_settings(Arena *arena, const EvRecord *record, const char *field) {
  GPtrArray *sites = arena_list(arena);
  add_settings(record, field, sites);
  return sites;
}

const char *ev_record_name(Ev *ev, const EvRecord *record) {
  return record->name->kind == EV_STRING ? ev_text(record->name) : ev_show(ev, record->name);
}

const EvValue *ev_record_value(const EvRecord *record, const char *field) {
  int position = ev_shape_find(record->shape, intern_string(field));
  return position < 0 ? NULL : record->values[position];
}

bool ev_record_is_a(const EvRecord *record, const char *class_name) {
  EACH(const EvRecord, class, record->shape->classes)
    if (!strcmp(ev_text(class->name), class_name))
      return true;
  return false;
}

Place ev_step_place(const EvStep *step) {
  const TdNode *name = td_child(step->site.node, TD_AS_NAME);
  return td_site_place((TdSite){step->site.unit, name ? name : step->site.node});
}

int ev_compare_names(const EvRecord *a, const EvRecord *b) {
  for (const char *first = ev_text(a->name), *second = ev_text(b->name);; first++, second++) {
    size_t own = strspn(first, G_CSET_DIGITS);
    size_t other = strspn(second, G_CSET_DIGITS);
    if (own && other && own != other)
      return own < other ? -1 : 1;
    if (*first != *second || !*first)
      return (unsigned char)*first - (unsigned char)*second;
  }
}
