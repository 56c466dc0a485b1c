#include "td-eval/reader.h"
#include "td-eval/text.h"

#include <inttypes.h>
#include <string.h>

static void declare(EvReader *reader, const TdNode *name, EvValue *value) {
  g_hash_table_insert(reader->meanings, (TdDecl *)td_slot(reader->unit, name), value);
}

EvValue *ev_read_variable(EvReader *reader, const TdNode *name, EvType *type) {
  EvValue *variable = ev_named_variable(reader->ev, name->text, type);
  declare(reader, name, variable);
  return variable;
}

void ev_read_defvar(EvReader *reader, const TdNode *node) {
  const TdNode *name = td_child(node, TD_AS_NAME);
  const TdDecl *twin = td_slot(reader->unit, name)->twin;
  if (twin && g_hash_table_contains(reader->meanings, twin))
    ev_fail(reader->ev, "the variable '%s' is already defined", name->text);
  declare(reader, name, ev_read_value(reader, td_child(node, TD_AS_VALUE), NULL));
}

EvCheck *ev_read_check(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdNode *first = td_child(node, TD_AS_ITEM);
  EvCheck *check = EV_NEW(ev, EvCheck);
  check->site = (TdSite){reader->unit, first};
  check->message = ev_read_value(reader, first, NULL);
  if (node->kind == TD_ASSERT) {
    check->condition = check->message;
    check->message = ev_read_value(reader, td_next(first), NULL);
  } else if (check->message->type != ev->string) {
    check->message = ev_read_apply(reader, EV_OP_REPR, ev->string, check->message, NULL);
  }
  return check;
}

void ev_read_parameters(EvReader *reader, EvTemplate *template, const TdNode *node) {
  Ev *ev = reader->ev;
  bool is_class = !template->entries;
  EV_EACH(item, reader, node, TD_AS_PARAMETER) {
    const TdNode *name = td_child(item, TD_AS_NAME);
    const TdNode *fallback = td_child(item, TD_AS_VALUE);
    EvType *type = ev_read_type(reader, td_child(item, TD_AS_TYPE));
    // The first bit of each group is that of NAME.
    unsigned position = template->parameters->len;
    unsigned bit = is_class ? 1 + position % (EV_CLASS_BITS - 1)
                            : EV_CLASS_BITS + 1 + position % (EV_MULTICLASS_BITS - 1);
    const char *qualified = arena_printf(ev->arena, "%s%s%s", template->source->decl->name,
                                         is_class ? ":" : "::", name->text);
    EvParameter parameter = {
        ev_make(ev, (EvKey){EV_VARIABLE, .type = type, .pointer = qualified, .mask = 1ULL << bit}),
        td_slot(reader->unit, name), ev->unset, !fallback};
    declare(reader, name, parameter.variable);
    if (fallback)
      parameter.fallback = ev_cast_for(ev, name->text, ev_read_value(reader, fallback, type), type);
    g_array_append_val(template->parameters, parameter);
  }
}

static guint position_of_named(EvReader *reader, const EvTemplate *template, const TdNode *item) {
  const TdDecl *decl = td_slot(reader->unit, td_child(item, TD_AS_NAME));
  for (guint position = 0; position < template->parameters->len; position++)
    if (g_array_index(template->parameters, EvParameter, position).decl == decl)
      return position;
  ev_fail(reader->ev, "'%s' has no template argument named '%s'", template->source->decl->name,
          td_name(reader->unit->file, item));
}

static void read_argument(EvReader *reader, EvCall *call, const TdNode *item, guint position) {
  Ev *ev = reader->ev;
  const EvTemplate *template = call->callee->template;
  TdKind owner = td_parent(td_parent(item))->kind;
  TdSite site = {reader->unit, item};
  ev_read_at(reader, item);
  if (item->kind == TD_NAMED_ARGUMENT) {
    position = position_of_named(reader, template, item);
    call->named = (int64_t)((uint64_t)call->named * 31 + position + 1);
    item = td_child(item, TD_AS_VALUE);
  }
  if (position >= template->parameters->len)
    ev_fail(ev, "'%s' takes only %u template arguments", template->source->decl->name,
            template->parameters->len);
  const EvParameter *parameter = &g_array_index(template->parameters, EvParameter, position);
  if (call->arguments[position])
    ev_fail(ev, "the template argument '%s' is given twice", parameter->decl->name);
  EvType *type = parameter->variable->type;
  EvValue *value = ev_read_value(reader, item, type);
  ev_read_at(reader, item);
  // tblgen checks what a defm gives only from LLVM 13 on, and never what a multiclass gives.
  bool is_checked = ev->dialect >= 13 && owner != TD_MULTICLASS;
  EvValue *cast = template->entries && !is_checked ? value : ev_cast(ev, value, type);
  call->arguments[position] = cast         ? cast
                              : is_checked ? ev_cast_for(ev, parameter->decl->name, value, type)
                                           : value;
  if (ev->options.on_effect)
    ev->options.on_effect(ev->options.context, site,
                          parameter->is_required ||
                              call->arguments[position] != parameter->fallback);
}

EvCall ev_read_call(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdNode *name = td_child(node, TD_AS_NAME);
  EvCall call = {g_hash_table_lookup(reader->templates, td_slot(reader->unit, name)->record)};
  ev_read_at(reader, name);
  bool wants_multiclass = node->kind == TD_PARENT && td_parent(node)->kind != TD_DEF &&
                          td_parent(node)->kind != TD_CLASS;
  if (!call.callee)
    ev_fail(ev, "no %s named '%s' is defined at this point",
            wants_multiclass ? "multiclass" : "class", name->text);
  if (reader->record && reader->record->template)
    call.name = reader->record->template->name_variable;
  else if (reader->multiclass && ev_is_lenient(ev))
    call.name = reader->multiclass->template->name_variable;
  const GArray *parameters = call.callee->template->parameters;
  call.arguments = memset(ev_scratch(ev, parameters->len), 0, parameters->len * sizeof(EvValue *));
  guint position = 0;
  EV_EACH(item, reader, node, TD_AS_ITEM)
  read_argument(reader, &call, item, position++);
  ev_read_at(reader, name);
  for (guint i = 0; i < parameters->len && !ev_is_lenient(ev); i++)
    if (!call.arguments[i] && g_array_index(parameters, EvParameter, i).is_required)
      ev_fail(ev, "'%s' needs a value for its template argument '%s'", name->text,
              g_array_index(parameters, EvParameter, i).decl->name);
  return call;
}

void ev_derive(Ev *ev, EvRecord *record, TdSite site, EvCall call) {
  if (call.callee == record)
    ev_fail(ev, "a class cannot derive from itself");
  ev_record_inherit(ev, record, call.callee);
  ev_record_note_setting(ev, record, site, call.callee);
  EvResolver resolver = ev_resolver_open(ev, record);
  ev_resolver_bind_arguments(ev, &resolver, call.callee->template, call.arguments);
  ev_resolver_bind(ev, &resolver, call.callee->template->name_variable,
                   call.name ? call.name : record->name);
  ev_resolve_record(ev, record, &resolver);
  ev_resolver_close(ev, &resolver);
}

EvAssignment ev_read_assignment(EvReader *reader, const TdNode *node, EvType *expected) {
  EvAssignment assignment = {
      {reader->unit, node}, td_child(node, TD_AS_NAME)->text, ev_read_positions(reader, node)};
  if (assignment.positions && expected)
    expected = ev_type_bits(reader->ev, assignment.positions->count);
  assignment.value = ev_read_value(reader, td_child(node, TD_AS_VALUE), expected);
  return assignment;
}

static EvValue *with_bits(Ev *ev, const EvValue *old, const EvAssignment *assignment) {
  const EvValue *positions = assignment->positions;
  if (old->kind != EV_BITS)
    ev_fail(ev, "the field '%s' has no bits to set", assignment->name);
  EvValue *value =
      ev_cast_for(ev, assignment->name, assignment->value, ev_type_bits(ev, positions->count));
  EvValue **bits = ev_push_items(ev, old, 0);
  for (uint32_t i = 0; i < positions->count; i++) {
    int64_t position = positions->items[positions->count - 1 - i]->integer;
    if (position >= 0 && position < old->count)
      bits[position] = ev_bit_of(ev, value, i);
    else if (!ev_is_lenient(ev))
      ev_fail(ev, "the field '%s' has no bit %" PRId64, assignment->name, position);
  }
  value = ev_remake(ev, old, bits);
  ev_release(ev, bits);
  return value;
}

// `let append` and `let prepend` join as !listconcat, !strconcat and !con do. They set a field that
// is `?`, whatever its type.
static EvValue *joined(Ev *ev, EvRecord *record, uint32_t position,
                       const EvAssignment *assignment) {
  TdLetMode mode = td_let_mode(assignment->site.node);
  const char *verb = mode == TD_APPENDS ? "append" : "prepend";
  if (mode != TD_REPLACES && assignment->positions)
    ev_fail(ev, "cannot %s to some bits of the field '%s'", verb, assignment->name);
  EvValue *old = record->values[position];
  if (mode == TD_REPLACES || old == ev->unset)
    return assignment->value;
  EvType *type = ev_shape_field(record->shape, position)->type;
  if (type->kind != EV_TYPE_LIST && type != ev->string && type != ev->dag)
    ev_fail(ev, "cannot %s to the field '%s': it has the type %s, and is no list, string or dag",
            verb, assignment->name, ev_show_type(ev, type));
  EvValue *new = ev_cast_for(ev, assignment->name, assignment->value, type);
  EvValue *operands[] = {mode == TD_APPENDS ? old : new, mode == TD_APPENDS ? new : old};
  EvOperator op = type == ev->string ? EV_OP_STRCONCAT
                  : type == ev->dag  ? EV_OP_CON
                                     : EV_OP_LISTCONCAT;
  return ev_apply(ev, &(EvOperation){op, type, NULL, operands, 2, record});
}

void ev_assign(Ev *ev, EvRecord *record, const EvAssignment *assignment) {
  TdSite site = assignment->site;
  TdSite outer_site = ev->site;
  ev->site = (TdSite){site.unit, td_child(site.node, TD_AS_NAME)};
  ev->subject = record;
  ev->is_at_site = true;
  int position = ev_shape_find(record->shape, assignment->name);
  if (position < 0)
    ev_fail(ev, "'%s' has no field named '%s'", ev_record_name(ev, record), assignment->name);
  if (ev->options.on_field)
    ev->options.on_field(ev->options.context, ev->site,
                         ev_shape_field(record->shape, (uint32_t)position));
  EvValue *value = joined(ev, record, (uint32_t)position, assignment);
  bool is_itself =
      value->kind == EV_VARIABLE && value->pointer == assignment->name && !assignment->positions;
  if (is_itself && !ev_is_lenient(ev))
    ev_fail(ev, "the field '%s' is set to itself", assignment->name);
  EvValue *old = record->values[position];
  if (!is_itself)
    ev_record_set(ev, record, (uint32_t)position,
                  assignment->positions ? with_bits(ev, old, assignment) : value);
  if (ev->options.on_effect)
    ev->options.on_effect(ev->options.context, site, record->values[position] != old);
  ev_record_note_setting(ev, record, site, NULL);
  ev->subject = NULL;
  ev->is_at_site = false;
  ev->site = outer_site;
}

static void read_field(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdNode *type = td_child(node, TD_AS_TYPE);
  const TdNode *name = td_child(node, TD_AS_NAME);
  EvField *field = EV_NEW(ev, EvField);
  *field = (EvField){name->text, ev_read_type(reader, type), td_slot(reader->unit, name),
                     type->start != node->start};
  ev_record_declare(ev, reader->record, field);
  const TdNode *value = td_child(node, TD_AS_VALUE);
  if (value)
    ev_assign(
        ev, reader->record,
        &(EvAssignment){
            {reader->unit, node}, name->text, NULL, ev_read_value(reader, value, field->type)});
  else
    ev_record_note_setting(ev, reader->record, (TdSite){reader->unit, node}, NULL);
}

static void read_override(EvReader *reader, const TdNode *node) {
  const EvShape *shape = reader->record->shape;
  int position = ev_shape_find(shape, td_child(node, TD_AS_NAME)->text);
  EvAssignment assignment = ev_read_assignment(
      reader, node, position < 0 ? NULL : ev_shape_field(shape, (uint32_t)position)->type);
  ev_assign(reader->ev, reader->record, &assignment);
}

static void read_item(EvReader *reader, const TdNode *item) {
  ev_read_at(reader, item);
  if (item->kind == TD_FIELD) {
    read_field(reader, item);
  } else if (item->kind == TD_OVERRIDE) {
    read_override(reader, td_child(item, TD_AS_ITEM));
  } else if (item->kind == TD_DEFVAR) {
    ev_read_defvar(reader, item);
  } else {
    EvCheck *check = ev_read_check(reader, item);
    check->earlier = reader->record->checks;
    reader->record->checks = check;
  }
}

void ev_read_record(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvRecord *record = reader->record;
  EV_EACH(parent, reader, node, TD_AS_PARENT) {
    EvCall call = ev_read_call(reader, parent);
    ev_derive(ev, record, (TdSite){reader->unit, parent}, call);
    ev_release(ev, call.arguments);
  }
  EACH(const EvAssignment, let, reader->lets)
    ev_assign(ev, record, let);
  EV_EACH(item, reader, node, TD_AS_BODY)
  read_item(reader, item);
  if (record->shape->owner == record)
    record->shape->owner = NULL;
  reader->record = NULL;
}
