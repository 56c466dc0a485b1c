// A row may read through other records, so those count too, by the same fields:
//   def Kind { string Name = "a"; }  def O { Kind K = Kind; }     "{K.Name}" changes with "a"

#include "links/touched.h"

#include "edit/respell.h"
#include "td-eval/text.h"

#include <string.h>

struct Touched {
  Arena *arena;
  LinkView view;
  uint32_t untouched, touched; // The marks on the values that have been looked at.
  GHashTable *names;           // Of the fields that the rows read.
  GHashTable *by_shape;
  GPtrArray *uncovered;
};

typedef struct {
  bool is_touched; // By the name of one of its classes.
  uint32_t count;
  struct {
    uint32_t position;
    const EvValue *untouched; // Most defs have what the last one had.
  } fields[];
} Layout;

Touched *touched_new(Arena *arena, const Evaluation *evaluation, const GPtrArray *rows,
                     LinkView view) {
  Touched *touched =
      ARENA_KEEP(arena, Touched, arena, view, ev_walk_start(evaluation), ev_walk_start(evaluation),
                 arena_table(arena), arena_table(arena), arena_list(arena));
  EACH(LinkRow, row, rows) {
    EACH(const LinkTemplate, spelling, row->spellings)
      if (!template_add_names(spelling, touched->names) || row->reached_classes)
        g_ptr_array_add(touched->uncovered, row);
    EACH(char, field, row->each)
      g_hash_table_add(touched->names, field);
  }
  return touched;
}

static Layout *layout_of(Touched *touched, const EvShape *shape) {
  Layout *layout = g_hash_table_lookup(touched->by_shape, shape);
  if (layout)
    return layout;
  uint32_t count = 0;
  EACH(const EvField, field, shape->fields)
    count += g_hash_table_contains(touched->names, field->name) ? 1 : 0;
  layout = arena_alloc(touched->arena, sizeof *layout + count * sizeof *layout->fields);
  for (uint32_t position = 0; layout->count < count; position++)
    if (g_hash_table_contains(touched->names, ev_shape_field(shape, position)->name))
      layout->fields[layout->count++].position = position;
  EACH(const EvRecord, class, touched->view.plan ? shape->classes : NULL)
    layout->is_touched |=
        plan_touches(touched->view.plan, td_site_place(class->template->source->decl->site));
  g_hash_table_insert(touched->by_shape, (EvShape *)shape, layout);
  return layout;
}

static bool is_respelled(LinkView view, const EvValue *string) {
  return string->kind == EV_STRING && ((view.record && !strcmp(ev_text(string), view.record)) ||
                                       (view.plan && respell_cause(view.plan, string)));
}

static bool has_value(Touched *touched, const EvValue *value);

static bool has_record(Touched *touched, const EvRecord *def) {
  Layout *layout = layout_of(touched, def->shape);
  if (layout->is_touched || is_respelled(touched->view, def->name))
    return true;
  for (uint32_t i = 0; i < layout->count; i++) {
    const EvValue *value = def->values[layout->fields[i].position];
    if (value == layout->fields[i].untouched || value == def->self)
      continue;
    if (has_value(touched, value))
      return true;
    layout->fields[i].untouched = value;
  }
  return false;
}

// A def that lists itself is taken for touched, as it is not yet known to be otherwise.
static bool has_value(Touched *touched, const EvValue *value) {
  if (value->memo_owner == touched->untouched || !ev_walk_is_first(touched->touched, value))
    return value->memo_owner == touched->touched;
  bool is_touched = value->kind == EV_DEF ? has_record(touched, value->pointer)
                                          : is_respelled(touched->view, value);
  for (uint32_t i = 0; (value->kind == EV_LIST || value->kind == EV_DAG) && i < value->count; i++)
    is_touched = is_touched || has_value(touched, value->items[i]);
  if (!is_touched)
    ev_walk_is_first(touched->untouched, value);
  return is_touched;
}

bool touched_has(Touched *touched, const EvRecord *def) { return has_value(touched, def->self); }

bool touched_covers(const Touched *touched, const LinkRow *row) {
  return !g_ptr_array_find(touched->uncovered, row, NULL);
}
