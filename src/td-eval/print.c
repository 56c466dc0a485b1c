#include "td-eval/print.h"

#include "td-eval/state.h"
#include "td-eval/text.h"

#include <inttypes.h>

typedef struct {
  GString *output;
  size_t limit;
} Printer;

static void print(const Printer *printer, const EvValue *value);

void ev_print_type(GString *output, const EvType *type) {
  static const char *const simple[] = {"bit", "", "int", "string", "dag"};
  if (!type) {
    g_string_append_c(output, '?');
  } else if (type->kind == EV_TYPE_BITS) {
    g_string_append_printf(output, "bits<%u>", type->count);
  } else if (type->kind == EV_TYPE_LIST) {
    ev_print_type(g_string_append(output, "list<"), type->element);
    g_string_append_c(output, '>');
  } else if (type->kind == EV_TYPE_RECORD) {
    g_string_append(output, type->count == 1 ? "" : "{");
    for (uint32_t i = 0; i < type->count; i++)
      g_string_append_printf(output, "%s%s", i ? ", " : "", ev_text(type->classes[i]->name));
    g_string_append(output, type->count == 1 ? "" : "}");
  } else {
    g_string_append(output, simple[type->kind]);
  }
}

static void print_items(const Printer *printer, const EvValue *value, const char *open,
                        const char *close) {
  g_string_append(printer->output, open);
  bool is_cond = value->kind == EV_OPERATION && value->variant == EV_OP_COND;
  for (uint32_t i = 0; i < value->count && printer->output->len <= printer->limit; i++) {
    const EvValue *item = value->items[value->kind == EV_BITS ? value->count - 1 - i : i];
    if (!item)
      continue;
    g_string_append(printer->output, i == 0 ? "" : is_cond && i % 2 ? ": " : ", ");
    if (value->kind == EV_INSTANCE && value->variant)
      g_string_append_printf(printer->output, "%u: ", i);
    print(printer, item);
  }
  g_string_append(printer->output, close);
}

static void print_dag(const Printer *printer, const EvValue *dag) {
  for (uint32_t i = 0; i < dag->count && printer->output->len <= printer->limit; i += 2) {
    g_string_append(printer->output, i == 0 ? "(" : i == 2 ? " " : ", ");
    print(printer, dag->items[i]);
    if (dag->items[i + 1]->kind == EV_STRING)
      g_string_append(g_string_append(printer->output, i || dag->variant ? ":$" : ":"),
                      ev_text(dag->items[i + 1]));
  }
  g_string_append_c(printer->output, ')');
}

static void print_operation(const Printer *printer, const EvValue *value) {
  GString *output = printer->output;
  if (value->variant >= EV_OP_ELEMENT) {
    print(printer, value->items[0]);
    g_string_append(output, value->variant == EV_OP_THROUGH ? "..." : "[");
    print(printer, value->items[1]);
    g_string_append(output, value->variant == EV_OP_THROUGH ? "" : "]");
    return;
  }
  g_string_append(g_string_append_c(output, '!'), ev_operators[value->variant].name);
  if (value->pointer && value->variant != EV_OP_GETDAGOP) {
    ev_print_type(g_string_append_c(output, '<'), value->pointer);
    g_string_append_c(output, '>');
  }
  print_items(printer, value, "(", ")");
}

static void print_name(const Printer *printer, const EvValue *name) {
  if (name->kind == EV_STRING)
    g_string_append(printer->output, ev_text(name));
  else
    print(printer, name);
}

static void print(const Printer *printer, const EvValue *value) {
  GString *output = printer->output;
  switch (value->kind) {
  case EV_BIT:
  case EV_INT:
  case EV_ANONYMOUS:
    g_string_append_printf(output, "%s%" PRId64, value->kind == EV_ANONYMOUS ? "anonymous_" : "",
                           value->integer);
    break;
  case EV_STRING:
    g_string_append_printf(output, value->variant ? "[{%s}]" : "\"%s\"", ev_text(value));
    break;
  case EV_DEF:
    print_name(printer, ((const EvRecord *)value->pointer)->name);
    break;
  case EV_BITS:
    print_items(printer, value, "{ ", " }");
    break;
  case EV_LIST:
    print_items(printer, value, "[", "]");
    break;
  case EV_DAG:
    print_dag(printer, value);
    break;
  case EV_VARIABLE:
    g_string_append(output, value->pointer);
    break;
  case EV_BIT_OF:
    print(printer, value->items[0]);
    g_string_append_printf(output, "{%" PRId64 "}", value->integer);
    break;
  case EV_FIELD_OF:
    print(printer, value->items[0]);
    g_string_append(g_string_append_c(output, '.'), value->pointer);
    break;
  case EV_INSTANCE:
    print_name(printer, ((const EvRecord *)value->pointer)->name);
    print_items(printer, value, "<", ">");
    break;
  case EV_OPERATION:
    print_operation(printer, value);
    break;
  default:
    g_string_append_c(output, '?');
  }
}

void ev_print_within(GString *output, const EvValue *value, size_t limit) {
  print(&(Printer){output, limit}, value);
  if (output->len > limit)
    g_string_append(g_string_truncate(output, limit), "...");
}

void ev_print_record(GString *output, const EvRecord *record) {
  const EvShape *shape = record->shape;
  print_name(&(Printer){output, EV_LONGEST}, record->name);
  g_string_append(output, shape->classes->len ? " {\t//" : " {");
  EACH(const EvRecord, class, shape->classes)
    g_string_append(g_string_append_c(output, ' '), ev_text(class->name));
  g_string_append_c(output, '\n');
  for (int open = 1; open >= 0; open--)
    for (uint32_t position = 0; position < shape->fields->len; position++) {
      const EvField *field = ev_shape_field(shape, position);
      const EvValue *value = record->values[position];
      if (field->may_stay_open != open)
        continue;
      g_string_append(output, open ? "  field " : "  ");
      if (value->kind == EV_STRING && value->variant)
        g_string_append(output, "code");
      else
        ev_print_type(output, field->type);
      g_string_append_printf(output, " %s = ", field->name);
      ev_print_within(output, value, EV_LONGEST);
      g_string_append(output, ";\n");
    }
  g_string_append(output, "}\n");
}
