#include "verify/registers.h"

#include "td-eval/print.h"
#include "td-eval/sets.h"
#include "td-eval/text.h"

#include <string.h>

enum { DEEPEST_VALUE = 64 };

static const char *const read_classes[] = {"Register",          "RegisterTuples",
                                           "RegisterClass",     "RegisterCategory",
                                           "RegAltNameIndex",   "DwarfRegNum",
                                           "DwarfRegAlias",     "SubRegIndex",
                                           "SubRegRange",       "SubRegRangeByHwMode",
                                           "CalleeSavedRegs",   "HwMode",
                                           "HwModeSelect",      "RegInfo",
                                           "RegInfoByHwMode",   "ValueType",
                                           "ValueTypeByHwMode", NULL};

static void append_value(GString *text, const EvValue *value, unsigned depth);

static void append_sequence(GString *text, const EvValue *dag) {
  g_autoptr(GArray) numbers = ev_sequence_numbers(dag);
  g_string_append(text, "(add");
  for (guint i = 0; i < numbers->len; i++) {
    g_autofree char *name =
        ev_sequence_name(ev_text(dag->items[2]), g_array_index(numbers, int64_t, i));
    g_string_append_printf(text, " %s", name);
  }
  g_string_append_c(text, ')');
}

static bool is_sequence(const EvValue *value) {
  return value->kind == EV_DAG && value->count > 2 && value->items[0]->kind == EV_DEF &&
         value->items[2]->kind == EV_STRING &&
         !strcmp(ev_text(((const EvRecord *)value->items[0]->pointer)->name), "sequence");
}

static void append_all(GString *text, EvValue *const *values, uint32_t count, uint32_t stride,
                       unsigned depth) {
  g_string_append_c(text, '(');
  for (uint32_t i = 0; i < count; i += stride)
    append_value(g_string_append(text, i ? " " : ""), values[i], depth + 1);
  g_string_append_c(text, ')');
}

// An anonymous record stands as its content, since any new statement shifts its number.
static void append_value(GString *text, const EvValue *value, unsigned depth) {
  const EvRecord *def = value->kind == EV_DEF ? value->pointer : NULL;
  if (is_sequence(value))
    append_sequence(text, value);
  else if (def && def->is_anonymous && depth < DEEPEST_VALUE)
    append_all(text, def->values, def->shape->fields->len, 1, depth);
  else if (value->kind == EV_LIST || value->kind == EV_DAG)
    append_all(text, value->items, value->count, value->kind == EV_DAG ? 2 : 1, depth);
  else
    ev_print_within(text, value, G_MAXSIZE);
}

// A target's own fields are no concern of the back end.
static void append_fields(GString *text, const EvRecord *def, const EvRecord *class) {
  g_string_append_printf(text, "%s : %s\n", ev_text(def->name), ev_text(class->name));
  EACH(const EvField, field, class->shape->fields) {
    gsize start = g_string_append(text, ev_text(def->name))->len;
    g_string_append_printf(text, ".%s = ", field->name);
    append_value(text, ev_record_value(def, field->name), 0);
    g_strdelimit(text->str + start, "\n", ' ');
    g_string_append_c(text, '\n');
  }
}

const char *registers_text(Arena *arena, const Evaluation *evaluation) {
  GString *text = arena_string(arena);
  GHashTable *classes = arena_table(arena);
  EACH(EvRecord, class, evaluation->classes)
    if (g_strv_contains(read_classes, ev_text(class->name)))
      g_hash_table_add(classes, class);
  EACH(const EvRecord, def, evaluation->defs)
    EACH(const EvRecord, class, def->shape->classes)
      if (g_hash_table_contains(classes, class))
        append_fields(text, def, class);
  return text->str;
}
