#include "verify/equal.h"

#include "base/patterns.h"
#include "edit/respell.h"
#include "td-eval/print.h"

#include <string.h>

enum { LONGEST_SHOWN = 300 };

struct Comparison {
  Arena *arena;
  // A value that has been found equal keeps its partner in its memo, under this owner. Resolvers
  // count up from 0. A stored evaluation may still have the memos of an earlier comparison.
  uint32_t mark;
  const Plan *plan;
  GHashTable *partners; // Of records, and of shapes.
  GString *text;
  GPtrArray *respelled;
  const EvRecord *before, *after;
  const char *field;
  const GPtrArray *passed_over; // May be NULL.
};

Comparison *comparison_new(Arena *arena, const Plan *plan) {
  static int last_mark;
  return ARENA_KEEP(arena, Comparison, arena, (uint32_t)g_atomic_int_add(&last_mark, -1) - 1,
                    plan ? plan : plan_new(arena), arena_table(arena), arena_string(arena),
                    arena_list(arena));
}

void comparison_pass_over(Comparison *comparison, const GPtrArray *classes) {
  comparison->passed_over = classes->len ? classes : NULL;
}

void comparison_pair(Comparison *comparison, const EvRecord *before, const EvRecord *after) {
  g_hash_table_insert(comparison->partners, (EvRecord *)before, (EvRecord *)after);
}

const GPtrArray *comparison_respelled_fields(const Comparison *comparison) {
  return comparison->respelled;
}

static const char *new_name(const Comparison *comparison, const TdDecl *decl) {
  const Edit *edit = plan_edit_within(comparison->plan, td_site_place(decl->site));
  return edit ? edit->text : decl->name;
}

static const char *new_text(Comparison *comparison, const EvValue *string) {
  respell_string(g_string_truncate(comparison->text, 0), comparison->plan, string);
  return comparison->text->str;
}

static bool is_same_variable(const Comparison *comparison, const char *before, const char *after) {
  int position = ev_shape_find(comparison->before->shape, before);
  if (position >= 0 && comparison->passed_over)
    return before == after;
  return position < 0 || position == ev_shape_find(comparison->after->shape, after);
}

static bool is_same_def(Comparison *comparison, const EvRecord *before, const EvRecord *after) {
  if (!before->is_instance || !after->is_instance)
    return g_hash_table_lookup(comparison->partners, before) == after;
  if (before == comparison->before)
    return after == comparison->after;
  Comparison inner = *comparison;
  return !comparison_difference(&inner, before, after);
}

// A `defm` without a name passes its number on as `NAME`, and that shifts when records are added.
static bool is_renumbered(const char *before, const char *after) {
  static const char number[] = "anonymous_\\d+";
  if (!strstr(before, "anonymous_"))
    return false;
  g_autoptr(Arena) arena = arena_new();
  return !strcmp(pattern_replace(arena, number, before, "?"),
                 pattern_replace(arena, number, after, "?"));
}

static bool is_same_head(Comparison *comparison, const EvValue *before, const EvValue *after) {
  if (before->kind != after->kind)
    return false;
  switch (before->kind) {
  case EV_STRING:
    if (before->count && comparison->field && strcmp(ev_text(before), ev_text(after)) != 0)
      list_add_once(comparison->respelled, comparison->field);
    return !strcmp(before->count ? new_text(comparison, before) : ev_text(before),
                   ev_text(after)) ||
           is_renumbered(ev_text(before), ev_text(after));
  case EV_DEF:
    return is_same_def(comparison, before->pointer, after->pointer);
  case EV_VARIABLE:
    return is_same_variable(comparison, before->pointer, after->pointer);
  case EV_INSTANCE:
    return before->count == after->count;
  default:
    return before->count == after->count && before->integer == after->integer &&
           before->variant == after->variant;
  }
}

static bool is_same(Comparison *comparison, EvValue *before, EvValue *after) {
  if (!before || !after)
    return before == after;
  if (before->memo == after && before->memo_owner == comparison->mark)
    return true;
  if (!is_same_head(comparison, before, after))
    return false;
  const char *field = comparison->field;
  bool same = true;
  for (uint32_t i = 0; same && before->kind != EV_STRING && i < before->count; i++) {
    // A label is a name, not text.
    comparison->field = before->kind == EV_DAG && i % 2 ? NULL : field;
    same = is_same(comparison, before->items[i], after->items[i]);
  }
  comparison->field = field;
  // A respelled string is looked at each time, to learn all the fields that it is in.
  if (same && (before->kind != EV_STRING || !strcmp(ev_text(before), ev_text(after)))) {
    before->memo = after;
    before->memo_owner = comparison->mark;
  }
  return same;
}

static const char *name_at(const GPtrArray *names, guint index) {
  return index < names->len ? names->pdata[index] : "absent";
}

static const char *first_difference(Arena *arena, const char *what, const GPtrArray *wanted,
                                    const GPtrArray *found) {
  for (guint i = 0; i < MAX(wanted->len, found->len); i++)
    if (strcmp(name_at(wanted, i), name_at(found, i)) != 0)
      return arena_printf(arena, "%s %u is %s, not %s", what, i + 1, name_at(found, i),
                          name_at(wanted, i));
  return NULL;
}

static const char *shape_difference(Comparison *comparison, const EvShape *before,
                                    const EvShape *after) {
  if (g_hash_table_lookup(comparison->partners, before) == after)
    return NULL;
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *fields[2];
  GPtrArray *classes[2];
  for (int side = 0; side < 2; side++) {
    fields[side] = arena_list(scratch);
    classes[side] = arena_list(scratch);
    EACH(const EvField, field, (side ? after : before)->fields)
      g_ptr_array_add(fields[side],
                      (char *)(side ? field->name : new_name(comparison, field->decl)));
    EACH(const EvRecord, class, (side ? after : before)->classes) {
      const TdDecl *decl = class->template->source->decl;
      if (!comparison->passed_over ||
          !g_ptr_array_find((GPtrArray *)comparison->passed_over, decl->name, NULL))
        g_ptr_array_add(classes[side], (char *)(side ? decl->name : new_name(comparison, decl)));
    }
    if (comparison->passed_over)
      g_ptr_array_sort(fields[side], compare_texts);
  }
  const char *difference = first_difference(comparison->arena, "its class", classes[0], classes[1]);
  difference = difference ? difference
                          : first_difference(comparison->arena, "its field", fields[0], fields[1]);
  if (!difference)
    g_hash_table_insert(comparison->partners, (EvShape *)before, (EvShape *)after);
  return difference;
}

static const char *describe(Comparison *comparison, const EvValue *before, const EvValue *after) {
  GString *text = arena_string(comparison->arena);
  g_string_printf(text, "the field '%s' is ", comparison->field);
  ev_print_within(text, after, text->len + LONGEST_SHOWN);
  ev_print_within(g_string_append(text, "; it was "), before, text->len + LONGEST_SHOWN);
  return text->str;
}

static bool is_open_number(const EvValue *value, const EvType *type) {
  bool is_open = type->kind <= EV_TYPE_INT && (value->kind == EV_UNSET || !value->is_concrete);
  for (uint32_t i = 0; !is_open && value->kind == EV_BITS && i < value->count; i++)
    is_open = value->items[i]->kind == EV_UNSET;
  return is_open;
}

const char *comparison_difference(Comparison *comparison, const EvRecord *before,
                                  const EvRecord *after) {
  if (!before->is_anonymous && !is_renumbered(ev_text(before->name), ev_text(after->name)) &&
      strcmp(new_text(comparison, before->name), ev_text(after->name)) != 0)
    return arena_printf(comparison->arena, "its name is '%s', not '%s'", ev_text(after->name),
                        comparison->text->str);
  const char *difference = shape_difference(comparison, before->shape, after->shape);
  comparison->before = before;
  comparison->after = after;
  for (uint32_t i = 0, last_open = 0; !difference && i < before->shape->fields->len; i++) {
    const EvField *field = ev_shape_field(after->shape, i);
    uint32_t old =
        comparison->passed_over ? (uint32_t)ev_shape_find(before->shape, field->name) : i;
    comparison->field = field->name;
    if (!is_same(comparison, before->values[old], after->values[i]))
      difference = describe(comparison, before->values[old], after->values[i]);
    if (!comparison->passed_over || !is_open_number(after->values[i], field->type))
      continue;
    if (old < last_open)
      difference =
          arena_printf(comparison->arena,
                       "the operand fields '%s' and '%s' change places, which an encoder sees",
                       field->name, ev_shape_field(before->shape, last_open)->name);
    last_open = old;
  }
  return difference;
}
