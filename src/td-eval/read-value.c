#include "td-eval/reader.h"
#include "td-eval/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static Place place_of(const EvReader *reader, const TdNode *node) {
  return td_content(reader->unit->file, node);
}

EvValue *ev_read_apply(EvReader *reader, EvOperator op, EvType *type, EvValue *a, EvValue *b) {
  EvValue *operands[] = {a, b};
  return ev_apply(reader->ev, &(EvOperation){op, type, op == EV_OP_CAST ? type : NULL, operands,
                                             b ? 2 : 1, reader->record});
}

void ev_frown(EvReader *reader, const TdNode *node, const char *why) {
  Ev *ev = reader->ev;
  EvFrown *frown = EV_NEW(ev, EvFrown);
  *frown = (EvFrown){{reader->unit, node}, why, ev->result.frowns};
  ev->result.frowns = frown;
}

static EvValue *read_integer(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  Place place = place_of(reader, node);
  const char *text = place_text(place);
  if (g_str_has_prefix(text, "0b")) {
    EvValue **bits = ev_scratch(ev, place.length - 2);
    for (uint32_t i = 0; i < place.length - 2; i++)
      bits[i] = ev->bit_values[text[place.length - 1 - i] == '1'];
    EvValue *value = ev_bits(ev, bits, place.length - 2);
    ev_release(ev, bits);
    return value;
  }
  errno = 0;
  int64_t integer =
      *text == '-' ? strtoll(text, NULL, 10)
                   : (int64_t)strtoull(text, NULL, place.length > 2 && text[1] == 'x' ? 16 : 10);
  if (errno && !ev_is_lenient(ev))
    ev_fail(ev, "the number does not fit in 64 bits");
  return ev_int(ev, integer);
}

EvType *ev_read_type(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  ev_read_at(reader, node);
  int64_t width = 0;
  if (node->kind == TD_LIST_TYPE)
    return ev_type_list(ev, ev_read_type(reader, td_child(node, TD_AS_TYPE)));
  if (node->kind == TD_BITS_TYPE) {
    ev_as_int(read_integer(reader, td_child(node, TD_AS_VALUE)), &width);
    if (width < 0 || width > EV_LONGEST)
      ev_fail(ev, "bits<%" PRId64 "> is not a possible width", width);
    return ev_type_bits(ev, (uint32_t)width);
  }
  if (node->kind == TD_SIMPLE_TYPE)
    return *node->text == 'b'   ? ev->bit
           : *node->text == 'i' ? ev->integer
           : *node->text == 'd' ? ev->dag
                                : ev->string;
  const TdDecl *decl = td_slot(reader->unit, node);
  const EvRecord *class = g_hash_table_lookup(reader->templates, decl->record);
  EvType *type = class ? class->template->type : g_hash_table_lookup(reader->meanings, decl);
  if (!type)
    ev_fail(ev, "no class named '%s' is defined at this point", node->text);
  return type;
}

static EvValue *read_def_name(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue *name = ev_literal(ev, place_of(reader, node), EV_AS_WRITTEN, false);
  EvRecord *def = ev_look_up(ev, name);
  EvRecord *current = reader->record;
  if (def) {
    ev_note_lookup(ev, name, def);
    return def->self;
  }
  if (current && !current->template && current->name->plain == name->plain)
    return ev_read_apply(reader, EV_OP_CAST, ev_shape_type(ev, current->shape), name, NULL);
  ev_fail(ev, "nothing named '%s' is defined at this point", node->text);
}

static EvValue *read_own_name(EvReader *reader) {
  const EvRecord *record = reader->record;
  const EvRecord *owner = record && record->template ? record : reader->multiclass;
  if (owner)
    return owner->template->name_variable;
  if (!record || !ev_is_lenient(reader->ev))
    ev_fail(reader->ev, "NAME means something only within a class or a multiclass");
  reader->record->is_name_read = true;
  return record->name;
}

static EvValue *read_identifier(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdDecl *decl = td_slot(reader->unit, node);
  if (decl->kind == TD_MEANS_TEXT || decl->site.node == node)
    return ev_literal(ev, place_of(reader, node), EV_AS_WRITTEN, false);
  if (decl->kind == TD_MEANS_NAME)
    return read_own_name(reader);
  if (decl->kind == TD_MEANS_CONSTANT)
    return ev_int(ev, *node->text == 't');
  const EvShape *shape = reader->record ? reader->record->shape : ev->empty_shape;
  int position = decl->kind == TD_DECL_FIELD ? ev_shape_find(shape, node->text) : -1;
  if (position < 0) {
    EvValue *variable = g_hash_table_lookup(reader->meanings, decl);
    return variable ? variable : read_def_name(reader, node);
  }
  const EvField *field = ev_shape_field(shape, (uint32_t)position);
  if (ev->options.on_field)
    ev->options.on_field(ev->options.context, ev->site, field);
  return ev_named_variable(ev, field->name, field->type);
}

static EvValue *read_joined(EvReader *reader, const TdNode *node) {
  EvValue *parts[] = {reader->ev->empty_string, NULL};
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    parts[1] = ev_read_value(reader, item, NULL);
    parts[0] = ev_concatenate(reader->ev, parts, 2, false);
  }
  return parts[0];
}

static EvValue *read_range(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue *ends[2];
  for (unsigned i = 0; i < 2; i++)
    ends[i] = ev_cast_for(ev, "the end of a range",
                          ev_read_value(reader, td_nth(node, TD_AS_ITEM, i), NULL), ev->integer);
  return ev_read_apply(reader, EV_OP_THROUGH, ev_type_list(ev, ev->integer), ends[0], ends[1]);
}

EvValue *ev_read_positions(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue **items = ev_scratch(ev, 0);
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    EvValue *value = ev_read_value(reader, item, NULL);
    int64_t position = 0;
    if (item->kind == TD_RANGE && value->kind == EV_LIST)
      ev_push_items(ev, value, 0);
    else if (ev_as_int(value, &position))
      *ev_scratch(ev, 1) = ev_int(ev, position);
    else
      ev_fail(ev, "a position must be a known number, not %s", ev_show(ev, value));
  }
  size_t count = (size_t)(ev->scratch_top - items);
  EvValue *list = count ? ev_list(ev, items, count, ev->integer) : NULL;
  ev_release(ev, items);
  return list;
}

static EvValue *read_list(EvReader *reader, const TdNode *node, EvType *expected) {
  Ev *ev = reader->ev;
  EvType *wanted = expected && expected->kind == EV_TYPE_LIST ? expected->element : NULL;
  EvType *element = NULL;
  EvValue **items = ev_scratch(ev, 0);
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    EvValue *value = ev_read_value(reader, item, wanted);
    bool is_range = item->kind == TD_RANGE && value->kind == EV_LIST;
    EvType *common = ev_type_common(ev, element, is_range ? ev->integer : value->type);
    if (!common && element && !ev_is_lenient(ev))
      ev_fail(ev, "a list of %s cannot also hold %s", ev_show_type(ev, element),
              ev_show(ev, value));
    element = common ? common : element;
    if (is_range)
      ev_push_items(ev, value, 0);
    else
      *ev_scratch(ev, 1) = value;
  }
  const TdNode *given = td_child(node, TD_AS_TYPE);
  if (expected ? !wanted : !given && !element)
    ev_frown(reader, node,
             expected ? "a list where another type is expected" : "a list without a type");
  element = given ? ev_read_type(reader, given) : element ? element : wanted;
  EvValue *list = ev_list(ev, items, (size_t)(ev->scratch_top - items),
                          element ? element : ev_type_record(ev, NULL, 0));
  ev_release(ev, items);
  return list;
}

static EvValue *finish_bits(Ev *ev, EvValue **highest_first) {
  size_t count = (size_t)(ev->scratch_top - highest_first);
  EvValue **bits = ev_scratch(ev, count);
  for (size_t i = 0; i < count; i++)
    bits[i] = highest_first[count - 1 - i];
  EvValue *value = ev_bits(ev, bits, count);
  ev_release(ev, highest_first);
  return value;
}

static EvValue *read_bits(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue **bits = ev_scratch(ev, 0);
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    EvValue *value = ev_read_value(reader, item, NULL);
    bool has_bits =
        value->kind == EV_BITS ||
        (value->kind != EV_OPERATION && value->type && value->type->kind == EV_TYPE_BITS) ||
        (value->type && value->type->kind == EV_TYPE_BITS && value->type->count != 1);
    if (has_bits && value->type->count != 1 && value->kind != EV_BITS && value->kind != EV_VARIABLE)
      ev_frown(reader, item, "an element of bits that is no bit, no variable and no run of bits");
    for (uint32_t i = has_bits ? value->type->count : 1; i-- > 0;) {
      EvValue *bit = has_bits ? ev_bit_of(ev, value, i)
                              : ev_cast_for(ev, "an element of bits", value, ev->bit);
      *ev_scratch(ev, 1) = bit;
    }
  }
  return finish_bits(ev, bits);
}

static EvValue *read_bit_slice(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue *value = ev_read_value(reader, td_child(node, TD_AS_VALUE), NULL);
  const EvValue *positions = ev_read_positions(reader, node);
  ev_read_at(reader, node);
  int64_t width = value->type == ev->integer                         ? 64
                  : value->type && value->type->kind == EV_TYPE_BITS ? value->type->count
                                                                     : 0;
  if (value->type == ev->integer && value->kind != EV_INT)
    ev_frown(reader, node, "bits of an int that is not known yet");
  EvValue **bits = ev_scratch(ev, positions ? positions->count : 0);
  for (uint32_t i = 0; positions && i < positions->count; i++) {
    int64_t position = positions->items[i]->integer;
    if ((position < 0 || position >= width) && !ev_is_lenient(ev))
      ev_fail(ev, "%s has no bit %" PRId64, ev_show(ev, value), position);
    bits[i] = ev_bit_of(ev, value, (uint32_t)position);
  }
  return finish_bits(ev, bits);
}

static bool has_trailing_comma(const EvReader *reader, const TdNode *slice, const TdNode *last) {
  return memchr(reader->unit->file->source->text + last->end, ',', slice->end - last->end);
}

static EvValue *read_slice(EvReader *reader, const TdNode *node, const EvType *expected) {
  Ev *ev = reader->ev;
  const TdNode *base = td_child(node, TD_AS_VALUE);
  if (expected && expected->kind != EV_TYPE_LIST &&
      (base->kind == TD_LIST || td_is_operation(base, "!listconcat")))
    ev_frown(reader, base, "a list where another type is expected");
  EvValue *list = ev_read_value(reader, base, NULL);
  if (!list->type || list->type->kind != EV_TYPE_LIST)
    ev_fail(ev, "%s is no list, so it has no elements", ev_show(ev, list));
  EvValue *indices = ev_list(ev, NULL, 0, ev->integer);
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    EvValue *index = ev_read_value(reader, item, NULL);
    if (!index->type || index->type->kind != EV_TYPE_LIST) {
      index = ev_cast_for(ev, "an index", index, ev->integer);
      if (td_position(item) == 0 && !has_trailing_comma(reader, node, item))
        return ev_read_apply(reader, EV_OP_ELEMENT, list->type->element, list, index);
      index = ev_list(ev, &index, 1, ev->integer);
    }
    indices = ev_read_apply(reader, EV_OP_LISTCONCAT, indices->type, indices, index);
  }
  return ev_read_apply(reader, EV_OP_SLICE, list->type, list, indices);
}

static EvValue *read_access(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue *base = ev_read_value(reader, td_child(node, TD_AS_VALUE), NULL);
  const TdNode *name = td_child(node, TD_AS_NAME);
  const EvShape *shape =
      base->kind == EV_DEF ? ((const EvRecord *)base->pointer)->shape : ev->empty_shape;
  int position = ev_shape_find(shape, name->text);
  const EvField *field = position < 0 ? ev_type_field(base->type, name->text)
                                      : ev_shape_field(shape, (uint32_t)position);
  ev_read_at(reader, name);
  if (!field && ev_is_lenient(ev))
    return ev->unset;
  if (!field)
    ev_fail(ev, "%s has no field named '%s'", ev_show(ev, base), name->text);
  if (ev->options.on_field)
    ev->options.on_field(ev->options.context, ev->site, field);
  return ev_field_of(ev, base, name->text, field->type, reader->record);
}

static void push_labelled(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdNode *label = node->kind == TD_LABEL      ? node
                        : node->kind == TD_LABELLED ? td_child(node, TD_AS_NAME)
                                                    : NULL;
  EvValue *value = node == label
                       ? ev->unset
                       : ev_read_value(reader, label ? td_child(node, TD_AS_VALUE) : node, NULL);
  const Source *source = reader->unit->file->source;
  EvValue *name = label ? ev_literal(ev, place_between(source, label->start + 1, label->end),
                                     EV_AS_WRITTEN, false)
                        : ev->unset;
  EvValue **pair = ev_scratch(ev, 2);
  pair[0] = value;
  pair[1] = name;
}

static EvValue *read_dag(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue **pairs = ev_scratch(ev, 0);
  push_labelled(reader, td_child(node, TD_AS_VALUE));
  EV_EACH(item, reader, node, TD_AS_ITEM)
  push_labelled(reader, item);
  EvValue *dag = ev_dag(ev, pairs, (size_t)(ev->scratch_top - pairs));
  ev_release(ev, pairs);
  return dag;
}

static EvValue *as_text(EvReader *reader, EvValue *value) {
  Ev *ev = reader->ev;
  if (!value->type && !ev_is_lenient(ev))
    ev_fail(ev, "'?' cannot be pasted");
  return value->type == ev->string ? value
                                   : ev_read_apply(reader, EV_OP_CAST, ev->string, value, NULL);
}

// A paste groups from the right.
static EvValue *read_paste(EvReader *reader, const TdNode *item, EvType *expected) {
  Ev *ev = reader->ev;
  EvValue *left = ev_read_value(reader, item, expected);
  const TdNode *next = ev_live(reader, td_next(item));
  bool is_list = left->type && left->type->kind == EV_TYPE_LIST;
  // A leading `#` means nothing.
  if (!next && item->end == td_parent(item)->end)
    return left;
  left = is_list ? left : as_text(reader, left);
  if (!next)
    return left;
  ev_enter(ev);
  EvValue *right = read_paste(reader, next, is_list ? expected : NULL);
  ev_leave(ev);
  return is_list ? ev_read_apply(reader, EV_OP_LISTCONCAT, left->type, left, right)
                 : ev_read_apply(reader, EV_OP_STRCONCAT, ev->string, left, as_text(reader, right));
}

static EvValue *read_instance(EvReader *reader, const TdNode *node) {
  EvCall call = ev_read_call(reader, node);
  EvValue *value = ev_instance(reader->ev, call.callee, call.arguments, call.named);
  ev_release(reader->ev, call.arguments);
  return value;
}

EvValue *ev_read_value(EvReader *reader, const TdNode *node, EvType *expected) {
  Ev *ev = reader->ev;
  ev_read_at(reader, node);
  switch (node->kind) {
  case TD_IDENTIFIER:
    return read_identifier(reader, node);
  case TD_INTEGER:
    return read_integer(reader, node);
  case TD_STRING:
    return ev_literal(ev, place_of(reader, node), EV_ESCAPED, false);
  case TD_CODE:
    return ev_literal(ev, place_of(reader, node), EV_AS_WRITTEN, true);
  case TD_JOINED_STRING:
    return read_joined(reader, node);
  case TD_UNSET:
    return ev->unset;
  case TD_LIST:
    return read_list(reader, node, expected);
  case TD_BITS:
    return read_bits(reader, node);
  case TD_DAG:
    return read_dag(reader, node);
  case TD_INSTANCE:
    return read_instance(reader, node);
  case TD_OPERATION:
    return ev_read_operation(reader, node, expected);
  case TD_PASTE:
    return td_child(node, TD_AS_ITEM) ? read_paste(reader, td_child(node, TD_AS_ITEM), expected)
                                      : ev->empty_string;
  case TD_ACCESS:
    return read_access(reader, node);
  case TD_SLICE:
    return read_slice(reader, node, expected);
  case TD_BIT_SLICE:
    return read_bit_slice(reader, node);
  case TD_RANGE:
    return read_range(reader, node);
  default:
    ev_fail(ev, "a value is expected here");
  }
}
