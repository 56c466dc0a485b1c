// The last step of every record.

#include "td-eval/resolve.h"
#include "td-eval/text.h"

#include <inttypes.h>
#include <string.h>

EvValue *ev_anonymous_name(Ev *ev) {
  return ev_make(ev, (EvKey){EV_ANONYMOUS, .type = ev->string, .integer = ev->anonymous_count++,
                             .mask = EV_MASK_ANONYMOUS});
}

EvValue *ev_anonymous_text(Ev *ev, const EvValue *name) {
  char text[sizeof "anonymous_4294967296"];
  int length = g_snprintf(text, sizeof text, "anonymous_%" PRId64, name->integer);
  return ev_string(ev, text, (size_t)length, false);
}

EvValue *ev_def_value(Ev *ev, EvRecord *record) {
  if (!record->self)
    record->self =
        ev_make(ev, (EvKey){EV_DEF, .type = ev_shape_type(ev, record->shape), .pointer = record});
  return record->self;
}

void ev_run_check(Ev *ev, const EvCheck *check) {
  const EvValue *message = check->message;
  const char *text = message->kind == EV_STRING ? ev_text(message) : NULL;
  int64_t holds = 0;
  if (!check->condition) {
    if (ev->options.shows_dumps)
      diag_note(ev->diagnostics, td_site_place(check->site), DUMP,
                text ? text : ev_show(ev, message));
    return;
  }
  bool is_known = ev_as_int(check->condition, &holds);
  if (holds)
    return;
  ev->site = check->site;
  ev->is_at_site = true;
  if (!is_known)
    ev_fail(ev, "the condition of this assertion is %s, not a number",
            ev_show(ev, check->condition));
  ev_fail(ev, "assertion failed: %s", text ? text : ev_show(ev, message));
}

static void run_checks(Ev *ev, const EvCheck *check) {
  if (!check)
    return;
  run_checks(ev, check->earlier);
  ev_run_check(ev, check);
}

// The bits of an encoding may stay references to other fields.
static bool is_settled(const EvRecord *record, const EvValue *value) {
  if (value->kind != EV_BITS)
    return false;
  for (uint32_t i = 0; i < value->count; i++) {
    const EvValue *bit = value->items[i];
    const EvValue *source = bit->kind == EV_BIT_OF ? bit->items[0] : bit;
    if (!bit->is_concrete &&
        (source->kind != EV_VARIABLE || ev_shape_find(record->shape, source->pointer) < 0))
      return false;
  }
  return true;
}

static void check_fields(Ev *ev, const EvRecord *record) {
  for (uint32_t position = 0; position < record->shape->fields->len; position++) {
    const EvValue *value = record->values[position];
    if (value->is_concrete)
      continue;
    const EvField *field = ev_shape_field(record->shape, position);
    if (!field->may_stay_open && !is_settled(record, value))
      ev_fail(ev, "the field '%s' of '%s' cannot be fully resolved: %s", field->name,
              ev_record_name(ev, record), ev_show(ev, value));
  }
}

static void resolve_fields(Ev *ev, EvRecord *record, const EvValue *last_name) {
  size_t count = record->shape->fields->len;
  EvResolver resolver = {~0ULL,
                         ++ev->resolvers,
                         true,
                         record,
                         .fields = ev_scratch(ev, count),
                         .first_name = record->name,
                         .last_name = last_name};
  memset(resolver.fields, 0, count * sizeof(EvValue *));
  ev_resolve_record(ev, record, &resolver);
  ev_release(ev, resolver.fields);
}

// The values are in the processor's cache now, and a later walk over all fields would miss it.
static void list_texts(Ev *ev, const EvRecord *record) {
  for (uint32_t position = 0; position < record->shape->fields->len; position++) {
    EvValue *value = record->values[position];
    if (!value->has_text || value->is_listed)
      continue;
    value->is_listed = true;
    EvFirstUse *use = EV_NEW(ev, EvFirstUse);
    *use = (EvFirstUse){value, record, ev_shape_field(record->shape, position)->name};
    g_ptr_array_add(value->has_operand ? ev->result.texts : ev->result.labelled, use);
  }
}

static void add_def(Ev *ev, EvRecord *record) {
  if (record->name->kind != EV_STRING)
    ev_fail(ev, "the record's name cannot be fully resolved: %s", ev_show(ev, record->name));
  const EvRecord *rival = ev_look_up(ev, record->name);
  if (rival) {
    Place place = ev_step_place(rival->steps);
    ev_fail(ev, "a record named '%s' is already made at %s:%u", ev_text(record->name),
            place.source->path, place_line(place));
  }
  g_hash_table_insert(ev->defs, ev_lookup_key(ev, record->name), record);
  g_ptr_array_add(ev->result.defs, record);
  ev_def_value(ev, record);
}

void ev_complete(Ev *ev, EvRecord *record) {
  const EvRecord *outer_subject = ev->subject;
  ev->subject = record;
  const EvValue *name = record->name;
  if (name->kind == EV_ANONYMOUS && !record->is_instance &&
      ev_look_up(ev, ev_anonymous_text(ev, name)))
    name = ev_anonymous_name(ev);
  resolve_fields(ev, record, name);
  if (!record->is_instance && !ev_is_lenient(ev))
    check_fields(ev, record);
  add_def(ev, record);
  if (ev->options.keeps_history)
    list_texts(ev, record);
  run_checks(ev, record->checks);
  ev->subject = outer_subject;
}

// Equal instances share one record, whichever tokens their strings come from. So that a second
// token is traced as well, it gets a twin of that record, which is not among the defs.
static EvValue *instantiate(Ev *ev, EvValue *instance, EvValue *original) {
  EvRecord *class = (EvRecord *)instance->pointer;
  EvValue *name = original ? ((const EvRecord *)original->pointer)->name : ev_anonymous_name(ev);
  EvRecord *record = ev_record_new(ev, name, class->steps->site);
  record->is_anonymous = record->is_instance = true;
  if (ev->subject) {
    EvStep *step = EV_NEW(ev, EvStep);
    *step = (EvStep){ev->subject->steps->site, record->steps};
    record->steps = step;
  }
  ev_record_inherit(ev, record, class);
  ev_record_note_setting(ev, record, class->steps->site, class);
  if (original)
    ev_def_value(ev, record)->plain = original;

  ev_enter(ev);
  EvResolver resolver = ev_resolver_open(ev, record);
  ev_resolver_bind_arguments(ev, &resolver, class->template, instance->items);
  ev_resolve_record(ev, record, &resolver);
  ev_resolver_close(ev, &resolver);
  if (original) {
    resolve_fields(ev, record, name);
    g_ptr_array_add(ev->result.twins, record);
  } else {
    ev_complete(ev, record);
  }
  ev_leave(ev);
  return record->self;
}

EvValue *ev_instance(Ev *ev, EvRecord *class, EvValue *const *arguments, int64_t named) {
  EvValue *instance = ev_make(
      ev, (EvKey){EV_INSTANCE, ev->dialect >= 17, .integer = named, .type = class->template->type,
                  .pointer = class, .items = arguments, .count = class->template->parameters->len});
  if (instance->mask & ~EV_MASK_PENDING)
    return instance;
  EvValue *def = g_hash_table_lookup(ev->instances, instance);
  if (def)
    return def;
  EvValue *original =
      ev->options.is_traced ? g_hash_table_lookup(ev->originals, instance->plain) : NULL;
  def = instantiate(ev, instance, original);
  g_hash_table_insert(ev->instances, instance, def);
  if (ev->options.is_traced && !original)
    g_hash_table_insert(ev->originals, instance->plain, def);
  return def;
}
