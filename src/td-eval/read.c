#include "td-eval/reader.h"
#include "td-eval/text.h"

#include <string.h>

static void read_statement(EvReader *reader, const TdNode *node);
static void read_statements(EvReader *reader, const TdNode *node);

const TdNode *ev_live(const EvReader *reader, const TdNode *node) {
  while (node && reader->unit->skipped && td_is_skipped(reader->unit, node->start))
    node = td_next(node);
  return node;
}

static void read_includes_before(EvReader *reader, uint32_t offset) {
  const TdUnit *unit = reader->unit;
  while (unit->includes && reader->includes_read < unit->includes->len) {
    const TdUnit *included = unit->includes->pdata[reader->includes_read];
    if (included->included_at.node->start >= offset)
      return;
    guint next = reader->includes_read + 1;
    reader->unit = included;
    reader->includes_read = 0;
    ev_enter(reader->ev);
    read_statements(reader, included->file->nodes);
    ev_leave(reader->ev);
    if (next == 1 && !unit->included_at.node)
      reader->ev->result.defs_of_first_include = reader->ev->result.defs->len;
    reader->unit = unit;
    reader->includes_read = next;
  }
}

static void read_statements(EvReader *reader, const TdNode *node) {
  TD_EACH(statement, node, TD_AS_BODY)
    read_statement(reader, statement);
  read_includes_before(reader, node->end);
}

static EvRecord *open_template(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdDecl *decl = td_slot(reader->unit, node);
  bool is_class = node->kind == TD_CLASS;
  EvRecord *record = g_hash_table_lookup(reader->templates, decl->record);
  if (record &&
      (!is_class || record->shape != ev->empty_shape || record->template->parameters->len))
    ev_fail(ev, "the %s '%s' is already defined", is_class ? "class" : "multiclass", decl->name);
  if (reader->multiclass || reader->loops->len)
    ev_fail(ev, "a %s cannot be defined within a multiclass or a loop",
            is_class ? "class" : "multiclass");
  if (record) {
    record->template->transitions = NULL;
    return record;
  }

  record = ev_record_new(ev, ev_string(ev, decl->name, strlen(decl->name), false), ev->site);
  record->template = EV_NEW(ev, EvTemplate);
  const char *name = arena_printf(ev->arena, "%s%sNAME", decl->name, is_class ? ":" : "::");
  *record->template =
      (EvTemplate){decl->record, is_class ? ev_type_record(ev, &record, 1) : NULL,
                   arena_own(ev->arena, g_array_new(false, false, sizeof(EvParameter)),
                             (GDestroyNotify)g_array_unref),
                   ev_make(ev, (EvKey){EV_VARIABLE, .type = ev->string, .pointer = name,
                                       .mask = 1ULL << (is_class ? 0 : EV_CLASS_BITS)}),
                   .entries = is_class ? NULL : arena_list(ev->arena)};
  g_hash_table_insert(reader->templates, decl->record, record);
  if (is_class)
    g_ptr_array_add(ev->result.classes, record);
  return record;
}

static void read_class(EvReader *reader, const TdNode *node) {
  reader->record = open_template(reader, node);
  ev_read_parameters(reader, reader->record->template, node);
  ev_read_record(reader, node);
}

static void read_multiclass(EvReader *reader, const TdNode *node) {
  reader->multiclass = open_template(reader, node);
  EvTemplate *template = reader->multiclass->template;
  ev_read_parameters(reader, template, node);
  EV_EACH(parent, reader, node, TD_AS_PARENT) {
    EvCall call = ev_read_call(reader, parent);
    ev_expand_multiclass(reader, (TdSite){reader->unit, parent}, call, template->name_variable,
                         template->entries);
    ev_release(reader->ev, call.arguments);
  }
  read_statements(reader, node);
  reader->multiclass = NULL;
}

static EvValue *with_prefix(EvReader *reader, EvValue *name) {
  if (!reader->multiclass || ev_is_lenient(reader->ev))
    return name;
  EvValue *prefix = reader->multiclass->template->name_variable;
  return name->mask & prefix->mask
             ? name
             : ev_read_apply(reader, EV_OP_STRCONCAT, reader->ev->string, prefix, name);
}

// NULL if the record has no name.
static EvValue *read_name(EvReader *reader, const TdNode *statement) {
  Ev *ev = reader->ev;
  const TdNode *node = td_child(statement, TD_AS_NAME);
  EvValue *name = node ? ev_read_value(reader, node, ev->string) : ev->unset;
  if (name == ev->unset)
    return NULL;
  if (name->type != ev->string)
    ev_fail(ev, "a record's name must be a string, not %s", ev_show(ev, name));
  return with_prefix(reader, name);
}

static void read_def(EvReader *reader, const TdNode *node) {
  EvValue *name = read_name(reader, node);
  EvRecord *record = ev_record_new(reader->ev, name ? name : ev_anonymous_name(reader->ev),
                                   (TdSite){reader->unit, node});
  record->is_anonymous = !name;
  reader->record = record;
  ev_read_record(reader, node);
  ev_add_entry(reader, (EvEntry){record});
}

static void derive_entries(Ev *ev, const GPtrArray *entries, TdSite site, EvCall call) {
  EACH(const EvEntry, entry, entries)
    if (entry->record)
      ev_derive(ev, entry->record, site, call);
    else
      derive_entries(ev, entry->body, site, call);
}

static void assign_entry(EvReader *reader, const EvEntry *entry) {
  EACH(const EvAssignment, let, entry->record ? reader->lets : NULL)
    ev_assign(reader->ev, entry->record, let);
  EACH(const EvEntry, inner, entry->body)
    assign_entry(reader, inner);
}

static void read_defm(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvValue *name = read_name(reader, node);
  if (!name)
    name = ev_is_lenient(ev) ? ev_anonymous_text(ev, ev_anonymous_name(ev))
                             : with_prefix(reader, ev_anonymous_name(ev));
  GPtrArray *entries = reader->made;
  g_ptr_array_set_size(entries, 0);
  EV_EACH(parent, reader, node, TD_AS_PARENT) {
    EvCall call = ev_read_call(reader, parent);
    if (call.callee->template->entries)
      ev_expand_multiclass(reader, (TdSite){reader->unit, node}, call, name, entries);
    else
      derive_entries(ev, entries, (TdSite){reader->unit, parent}, call);
    ev_release(ev, call.arguments);
  }
  EACH(const EvEntry, entry, entries) {
    assign_entry(reader, entry);
    ev_add_entry(reader, *entry);
  }
}

static void read_let(EvReader *reader, const TdNode *node) {
  int outer_count = (int)reader->lets->len;
  EV_EACH(item, reader, node, TD_AS_ITEM) {
    EvAssignment *let = EV_NEW(reader->ev, EvAssignment);
    *let = ev_read_assignment(reader, item, NULL);
    g_ptr_array_add(reader->lets, let);
  }
  read_statement(reader, td_child(node, TD_AS_BODY));
  g_ptr_array_set_size(reader->lets, outer_count);
}

static void read_loop(EvReader *reader, const TdNode *head, EvValue *list, EvValue *variable,
                      const TdNode *body) {
  EvEntry loop = {.list = list,
                  .variable = variable,
                  .body = arena_list(reader->ev->arena),
                  .site = {reader->unit, head}};
  g_ptr_array_add(reader->loops, &loop);
  read_statement(reader, body);
  g_ptr_array_set_size(reader->loops, (int)reader->loops->len - 1);
  ev_add_entry(reader, loop);
}

static void read_foreach(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdNode *range = td_child(node, TD_AS_VALUE);
  EvValue *list = range->kind == TD_BITS ? ev_read_positions(reader, range)
                                         : ev_read_value(reader, range, NULL);
  ev_read_at(reader, range);
  if (list && list->kind == EV_INT)
    list = ev_list(ev, &list, 1, ev->integer);
  if (!list || !list->type || list->type->kind != EV_TYPE_LIST)
    ev_fail(ev, "a foreach needs a list or a range");
  EvValue *variable = ev_read_variable(reader, td_child(node, TD_AS_NAME), list->type->element);
  read_loop(reader, range, list, variable, td_child(node, TD_AS_BODY));
}

static void read_if(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  const TdNode *head = td_child(node, TD_AS_VALUE);
  EvValue *condition = ev_read_value(reader, head, NULL);
  EvValue *once = ev_list(ev, &ev->bit_values[1], 1, ev->bit);
  EvValue *never = ev_list(ev, NULL, 0, ev->bit);
  for (TdRole role = TD_AS_BODY; role <= TD_AS_OTHERWISE && td_child(node, role); role++) {
    EvValue *operands[] = {condition, role == TD_AS_BODY ? once : never,
                           role == TD_AS_BODY ? never : once};
    read_loop(reader, head, ev_apply(ev, &(EvOperation){EV_OP_IF, once->type, NULL, operands, 3}),
              NULL, td_child(node, role));
  }
}

static void read_defset(EvReader *reader, const TdNode *node) {
  Ev *ev = reader->ev;
  EvType *type = ev_read_type(reader, td_child(node, TD_AS_TYPE));
  if (type->kind != EV_TYPE_LIST)
    ev_fail(ev, "a defset needs a list type");
  EvDefset set = {type->element, arena_list(ev->arena)};
  g_ptr_array_add(reader->defsets, &set);
  read_statements(reader, node);
  g_ptr_array_set_size(reader->defsets, (int)reader->defsets->len - 1);
  g_hash_table_insert(reader->meanings, (TdDecl *)td_slot(reader->unit, td_child(node, TD_AS_NAME)),
                      ev_list(ev, (EvValue **)set.members->pdata, set.members->len, set.element));
}

static void read_deftype(EvReader *reader, const TdNode *node) {
  g_hash_table_insert(reader->meanings, (TdDecl *)td_slot(reader->unit, td_child(node, TD_AS_NAME)),
                      ev_read_type(reader, td_child(node, TD_AS_TYPE)));
}

static void read_check(EvReader *reader, const TdNode *node) {
  ev_add_entry(reader, (EvEntry){.check = ev_read_check(reader, node)});
}

static void read_statement(EvReader *reader, const TdNode *node) {
  static void (*const readers[TD_KIND_COUNT])(EvReader *, const TdNode *) = {
      [TD_CLASS] = read_class,      [TD_MULTICLASS] = read_multiclass,
      [TD_DEF] = read_def,          [TD_DEFM] = read_defm,
      [TD_DEFSET] = read_defset,    [TD_DEFTYPE] = read_deftype,
      [TD_DEFVAR] = ev_read_defvar, [TD_LET] = read_let,
      [TD_FOREACH] = read_foreach,  [TD_IF] = read_if,
      [TD_BLOCK] = read_statements, [TD_ASSERT] = read_check,
      [TD_DUMP] = read_check};
  read_includes_before(reader, node->start);
  ev_read_at(reader, node);
  if (!td_is_skipped(reader->unit, node->start))
    readers[node->kind](reader, node);
  // An #ifdef may hold only the head of a `let`, and another one its closing brace.
  else if (node->kind == TD_LET || node->kind == TD_BLOCK)
    read_statements(reader, node);
}

static EvReader *new_reader(Ev *ev) {
  Arena *arena = ev->arena;
  EvReader *reader = EV_NEW(ev, EvReader);
  *reader = (EvReader){.ev = ev,
                       .loops = arena_list(arena),
                       .lets = arena_list(arena),
                       .defsets = arena_list(arena),
                       .substitutions = arena_list(arena),
                       .made = arena_list(arena),
                       .meanings = arena_table(arena),
                       .templates = arena_table(arena)};
  return reader;
}

void ev_run(Ev *ev, TdSite site) {
  EvReader *reader = ev->reader = ev->reader ? ev->reader : new_reader(ev);
  reader->unit = site.unit;
  reader->includes_read = 0;
  EACH(const TdUnit, included, site.node->up ? site.unit->includes : NULL)
    reader->includes_read += included->included_at.node->start < site.node->start;
  (site.node->up ? read_statement : read_statements)(reader, site.node);
}
