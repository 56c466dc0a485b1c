// A JSON library would build a tree for every bit of every record, which takes many times as long
// as the evaluation. It is asked only for the strings that need escapes.

#include "print/records.h"

#include "print/json.h"
#include "td-eval/print.h"
#include "td-eval/text.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_PRINTABLE = 1 << 26 };

static void append_string(GString *output, const char *text) {
  const char *at = text;
  while (g_ascii_isprint(*at) && *at != '"' && *at != '\\')
    at++;
  if (!*at) {
    g_string_append_c(g_string_append_len(g_string_append_c(output, '"'), text, at - text), '"');
    return;
  }
  json_t *string = json_of_text(text);
  g_autofree char *escaped = json_dumps(string, JSON_ENCODE_ANY);
  g_string_append(output, escaped);
  json_decref(string);
}

static void append_printable(GString *output, const char *key, const EvValue *value) {
  g_autoptr(GString) text = g_string_new("");
  ev_print_within(text, value, LONGEST_PRINTABLE);
  append_string(g_string_append(output, key), text->str);
}

static void append_value(GString *output, const EvValue *value);

static void append_dag(GString *output, const EvValue *dag) {
  g_string_append(output, "{\"args\":[");
  for (uint32_t i = 2; i < dag->count; i += 2) {
    append_value(g_string_append(output, i > 2 ? ",[" : "["), dag->items[i]);
    append_value(g_string_append_c(output, ','), dag->items[i + 1]);
    g_string_append_c(output, ']');
  }
  g_string_append(output, "],\"kind\":\"dag\"");
  if (dag->items[1]->kind == EV_STRING)
    append_value(g_string_append(output, ",\"name\":"), dag->items[1]);
  append_value(g_string_append(output, ",\"operator\":"), dag->items[0]);
}

static void append_object(GString *output, const EvValue *value) {
  const EvValue *variable = value->kind == EV_BIT_OF ? value->items[0] : value;
  variable = variable->kind == EV_VARIABLE ? variable : NULL;
  if (value->kind == EV_DAG) {
    append_dag(output, value);
  } else if (value->kind == EV_DEF) {
    append_printable(output, "{\"def\":", value);
    g_string_append(output, ",\"kind\":\"def\"");
  } else if (variable && variable != value) {
    g_string_append_printf(output, "{\"index\":%" PRId64 ",\"kind\":\"varbit\"", value->integer);
  } else {
    g_string_append(output, variable ? "{\"kind\":\"var\"" : "{\"kind\":\"complex\"");
  }
  append_printable(output, ",\"printable\":", value);
  if (variable)
    append_printable(output, ",\"var\":", variable);
  g_string_append_c(output, '}');
}

static void append_value(GString *output, const EvValue *value) {
  if (value->kind == EV_UNSET) {
    g_string_append(output, "null");
  } else if (value->kind == EV_BIT) {
    g_string_append_c(output, value->integer ? '1' : '0');
  } else if (value->kind == EV_INT) {
    g_string_append_printf(output, "%" PRId64, value->integer);
  } else if (value->kind == EV_STRING) {
    append_string(output, ev_text(value));
  } else if (value->kind == EV_BITS || value->kind == EV_LIST) {
    g_string_append_c(output, '[');
    for (uint32_t i = 0; i < value->count; i++)
      append_value(i ? g_string_append_c(output, ',') : output, value->items[i]);
    g_string_append_c(output, ']');
  } else {
    append_object(output, value);
  }
}

static void append_item(GString *output, const char *text) {
  append_string(output->str[output->len - 1] == '[' ? output : g_string_append_c(output, ','),
                text);
}

static void append_names(GString *output, const GPtrArray *records) {
  g_string_append_c(output, '[');
  EACH(const EvRecord, record, records)
    append_item(output, ev_text(record->name));
  g_string_append_c(output, ']');
}

static void append_locations(GString *output, const EvStep *step) {
  if (!step)
    return;
  append_locations(output, step->inner);
  Place place = td_site_place(step->site);
  g_autofree char *location = g_strdup_printf("%s:%u", place.source->path, place_line(place));
  append_item(output, location);
}

static int compare_fields(const void *a, const void *b) {
  return strcmp((*(EvField *const *)a)->name, (*(EvField *const *)b)->name);
}

static void append_record(GString *output, const EvRecord *record, GPtrArray *sorted_fields) {
  const EvShape *shape = record->shape;
  if (sorted_fields->len == 0) {
    g_ptr_array_extend(sorted_fields, shape->fields, NULL, NULL);
    g_ptr_array_sort(sorted_fields, compare_fields);
  }
  append_string(g_string_append(output, ",\n"), ev_text(record->name));
  g_string_append_printf(output, ":{\"!anonymous\":%s,\"!fields\":[",
                         record->is_anonymous ? "true" : "false");
  EACH(const EvField, field, shape->fields)
    if (field->may_stay_open)
      append_item(output, field->name);
  append_locations(g_string_append(output, "],\"!locs\":["), record->steps);
  append_string(g_string_append(output, "],\"!name\":"), ev_text(record->name));
  append_names(g_string_append(output, ",\"!superclasses\":"), shape->classes);
  EACH(const EvField, field, sorted_fields) {
    append_string(g_string_append_c(output, ','), field->name);
    append_value(g_string_append_c(output, ':'), record->values[ev_shape_find(shape, field->name)]);
  }
  g_string_append_c(output, '}');
}

static int compare_records(const void *a, const void *b) {
  return strcmp(ev_text((*(EvRecord *const *)a)->name), ev_text((*(EvRecord *const *)b)->name));
}

static GPtrArray *sorted_by_name(Arena *arena, GPtrArray *records) {
  GPtrArray *sorted = arena_list(arena);
  g_ptr_array_extend(sorted, records, NULL, NULL);
  g_ptr_array_sort(sorted, compare_records);
  return sorted;
}

static void flush(GString *output) {
  fwrite(output->str, 1, output->len, stdout);
  g_string_truncate(output, 0);
}

void print_records(const Evaluation *evaluation) {
  g_autoptr(Arena) arena = arena_new();
  const GPtrArray *defs = sorted_by_name(arena, evaluation->defs);
  const GPtrArray *classes = sorted_by_name(arena, evaluation->classes);
  GHashTable *instances = arena_table(arena);
  EACH(EvRecord, def, defs)
    EACH(const EvRecord, class, def->shape->classes)
      g_ptr_array_add(table_list(arena, instances, class), def);

  GString *output = g_string_append(arena_string(arena), "{\"!instanceof\":{");
  EACH(const EvRecord, class, classes) {
    append_string(g_string_append(output, class == classes->pdata[0] ? "" : ","),
                  ev_text(class->name));
    append_names(g_string_append_c(output, ':'), g_hash_table_lookup(instances, class));
  }
  g_string_append(output, "},\"!tablegen_json_version\":1");
  GHashTable *fields_of = arena_table(arena);
  EACH(const EvRecord, def, defs) {
    append_record(output, def, table_list(arena, fields_of, def->shape));
    flush(output);
  }
  flush(g_string_append(output, "}\n"));
}
