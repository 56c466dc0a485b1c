#include "td-eval/reader.h"

typedef struct {
  EvReader *reader;
  GPtrArray *substitutions; // Variables and their values, in turn.
  bool is_final;            // No loop or multiclass lies around it, so each list must be known.
  EvValue *old_prefix;      // Before LLVM 7: the defm's name.
  EvValue *name_variable;
  TdSite defm; // Has no node when a loop is run.
} Expansion;

static void expand_entries(Expansion *expansion, const GPtrArray *entries, GPtrArray *output);

static EvResolver open_resolver(const Expansion *expansion, EvRecord *record) {
  Ev *ev = expansion->reader->ev;
  EvResolver resolver = ev_resolver_open(ev, record);
  void **pairs = expansion->substitutions->pdata;
  for (guint i = 0; i < expansion->substitutions->len; i += 2)
    ev_resolver_bind(ev, &resolver, pairs[i], pairs[i + 1]);
  return resolver;
}

static void substitute(const Expansion *expansion, EvValue *variable, EvValue *value) {
  g_ptr_array_add(expansion->substitutions, variable);
  g_ptr_array_add(expansion->substitutions, value);
}

static void finish_def(EvReader *reader, EvRecord *record) {
  Ev *ev = reader->ev;
  ev_complete(ev, record);
  EACH(const EvDefset, set, reader->defsets) {
    ev->subject = record;
    if (!ev_type_is(record->self->type, set->element))
      ev_fail(ev, "'%s' is no %s, which its defset holds", ev_record_name(ev, record),
              ev_show_type(ev, set->element));
    ev->subject = NULL;
    g_ptr_array_add(set->members, record->self);
  }
}

// With no output, the entry is carried out.
static void emit(EvReader *reader, EvEntry entry, GPtrArray *output) {
  if (output) {
    EvEntry *kept = EV_NEW(reader->ev, EvEntry);
    *kept = entry;
    g_ptr_array_add(output, kept);
  } else if (entry.record) {
    finish_def(reader, entry.record);
  } else {
    ev_run_check(reader->ev, entry.check);
  }
}

static EvValue *list_of_loop(const Expansion *expansion, const EvEntry *loop) {
  Ev *ev = expansion->reader->ev;
  EvResolver resolver = open_resolver(expansion, NULL);
  EvValue *list = ev_resolve(ev, loop->list, &resolver);
  ev_resolver_close(ev, &resolver);
  if (!expansion->is_final || list->kind != EV_OPERATION || list->variant != EV_OP_IF)
    return list;
  // An `!exists` in a condition cannot wait any longer.
  resolver = open_resolver(expansion, NULL);
  resolver.is_final = true;
  resolver.mask = ~0ULL;
  int64_t condition = 0;
  if (ev_as_int(ev_resolve(ev, list->items[0], &resolver), &condition))
    list = list->items[condition ? 1 : 2];
  ev_resolver_close(ev, &resolver);
  return list;
}

static void expand_loop(Expansion *expansion, const EvEntry *loop, GPtrArray *output) {
  Ev *ev = expansion->reader->ev;
  TdSite outer_site = ev->site;
  ev->site = loop->site;
  EvValue *list = list_of_loop(expansion, loop);
  if (list->kind != EV_LIST && expansion->is_final)
    ev_fail(ev, "the %s cannot be resolved: %s", loop->variable ? "list of this loop" : "condition",
            ev_show(ev, loop->variable || list->kind != EV_OPERATION ? list : list->items[0]));
  ev->site = outer_site;
  if (list->kind != EV_LIST) {
    EvEntry waiting = {.list = list,
                       .variable = loop->variable,
                       .body = arena_list(ev->arena),
                       .site = loop->site};
    emit(expansion->reader, waiting, output);
    expand_entries(expansion, loop->body, waiting.body);
    return;
  }
  int outer_count = (int)expansion->substitutions->len;
  for (uint32_t i = 0; i < list->count; i++) {
    if (loop->variable)
      substitute(expansion, loop->variable, list->items[i]);
    expand_entries(expansion, loop->body, output);
    g_ptr_array_set_size(expansion->substitutions, outer_count);
  }
}

// Before LLVM 7, a defm put its name before those names that were already plain strings. `NAME`
// in such a record was left for the defm around it.
static void prefix_the_old_way(const Expansion *expansion, EvRecord *record, EvResolver *resolver) {
  EvReader *reader = expansion->reader;
  if (reader->multiclass)
    ev_resolver_bind(reader->ev, resolver, expansion->name_variable,
                     reader->multiclass->template->name_variable);
  record->name = ev_read_apply(reader, EV_OP_STRCONCAT, reader->ev->string, expansion->old_prefix,
                               record->name);
}

static EvRecord *expand_record(const Expansion *expansion, const EvRecord *pattern) {
  Ev *ev = expansion->reader->ev;
  EvRecord *record = ev_record_copy(ev, pattern);
  if (expansion->defm.node) {
    EvStep *step = EV_NEW(ev, EvStep);
    *step = (EvStep){expansion->defm, record->steps};
    record->steps = step;
  }
  EvResolver resolver = open_resolver(expansion, record);
  if (expansion->old_prefix && record->name->kind == EV_STRING)
    prefix_the_old_way(expansion, record, &resolver);
  ev_resolve_record(ev, record, &resolver);
  ev_resolver_close(ev, &resolver);
  return record;
}

static const EvCheck *expand_check(const Expansion *expansion, const EvCheck *pattern) {
  Ev *ev = expansion->reader->ev;
  EvResolver resolver = open_resolver(expansion, NULL);
  const EvCheck *check = ev_resolve_checks(ev, pattern, &resolver);
  ev_resolver_close(ev, &resolver);
  return check;
}

static void expand_entries(Expansion *expansion, const GPtrArray *entries, GPtrArray *output) {
  ev_enter(expansion->reader->ev);
  EACH(const EvEntry, entry, entries)
    if (entry->record)
      emit(expansion->reader, (EvEntry){expand_record(expansion, entry->record)}, output);
    else if (entry->check)
      emit(expansion->reader, (EvEntry){.check = expand_check(expansion, entry->check)}, output);
    else
      expand_loop(expansion, entry, output);
  ev_leave(expansion->reader->ev);
}

static void drop_entries(Ev *ev, const GPtrArray *entries) {
  EACH(const EvEntry, entry, entries)
    if (entry->record)
      ev_record_drop(ev, entry->record);
    else
      drop_entries(ev, entry->body);
}

static Expansion start_expansion(EvReader *reader, TdSite defm) {
  g_ptr_array_set_size(reader->substitutions, 0);
  return (Expansion){reader, reader->substitutions, !reader->multiclass && !reader->loops->len,
                     .defm = defm};
}

void ev_add_entry(EvReader *reader, EvEntry entry) {
  GPtrArray *output = reader->multiclass ? reader->multiclass->template->entries : NULL;
  if (reader->loops->len) {
    emit(reader, entry, ((EvEntry *)reader->loops->pdata[reader->loops->len - 1])->body);
  } else if (!entry.body) {
    emit(reader, entry, output);
  } else {
    Expansion expansion = start_expansion(reader, (TdSite){0});
    expand_loop(&expansion, &entry, output);
    drop_entries(reader->ev, entry.body);
  }
}

void ev_expand_multiclass(EvReader *reader, TdSite site, EvCall call, EvValue *name,
                          GPtrArray *entries) {
  const EvTemplate *template = call.callee->template;
  if (call.callee == reader->multiclass && entries == template->entries)
    ev_fail(reader->ev, "a multiclass cannot derive from itself");
  Expansion expansion = start_expansion(reader, site);
  for (guint i = 0; i < template->parameters->len; i++) {
    const EvParameter *parameter = &g_array_index(template->parameters, EvParameter, i);
    substitute(&expansion, parameter->variable,
               call.arguments[i] ? call.arguments[i] : parameter->fallback);
  }
  substitute(&expansion, template->name_variable, name);
  expansion.name_variable = template->name_variable;
  expansion.old_prefix = ev_is_lenient(reader->ev) && site.node->kind == TD_DEFM ? name : NULL;
  expand_entries(&expansion, template->entries, entries);
}
