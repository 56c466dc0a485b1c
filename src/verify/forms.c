#include "verify/forms.h"

#include "base/patterns.h"
#include "td-eval/text.h"

static const char *value_type_of(const EvValue *value) {
  return value->kind == EV_DEF && ev_record_is_a(value->pointer, "ValueType")
             ? ev_text(((const EvRecord *)value->pointer)->name)
             : NULL;
}

// Without labels. Sets the first type that it meets.
static void write_form(GString *text, const EvValue *value, const char **type) {
  const EvRecord *def = value->kind == EV_DEF ? value->pointer : NULL;
  int64_t number = 0;
  *type = *type ? *type : value_type_of(value);
  if (def)
    g_string_append(text, def->is_anonymous ? "?" : ev_text(def->name));
  else if (ev_as_int(value, &number))
    g_string_append_printf(text, "%" G_GINT64_FORMAT, number);
  else if (value->kind != EV_DAG)
    g_string_append_c(text, '?');
  for (uint32_t i = 0; value->kind == EV_DAG && i < value->count; i += 2) {
    write_form(g_string_append(text, i == 0 ? "(" : i == 2 ? " " : ", "), value->items[i], type);
    g_string_append(text, i + 2 >= value->count ? ")" : "");
  }
}

void forms_add(GHashTable *forms, const EvValue *call, const EvValue *around) {
  g_autoptr(GString) text = g_string_new("");
  const char *type = NULL;
  write_form(text, around && value_type_of(around->items[0]) ? around : call, &type);
  // An instruction's own pattern has the result's class in `(set GPR:$d, ...)`.
  if (around && around->count == 6 && around->items[0]->kind == EV_DEF &&
      around->items[4] == call &&
      !strcmp(ev_text(((const EvRecord *)around->items[0]->pointer)->name), "set"))
    write_form(g_string_append(text, " into "), around->items[2], &type);
  g_hash_table_insert(forms, (char *)intern_string(text->str),
                      (char *)intern_string(type ? type : ""));
}

static GPtrArray *only_in(Arena *arena, GHashTable *forms, GHashTable *other) {
  GPtrArray *list = arena_list(arena);
  EACH(char, form, forms ? table_keys(arena, forms) : NULL)
    if (!other || !g_hash_table_contains(other, form))
      g_ptr_array_add(list, form);
  return list;
}

const char *forms_lost(Arena *arena, GHashTable *before, GHashTable *after, unsigned *count) {
  const GPtrArray *lost = only_in(arena, before, after);
  const GPtrArray *gained = only_in(arena, after, before);
  GHashTable *types = arena_table(arena);
  EACH(const char, form, lost->len && after ? table_keys(arena, after) : NULL)
    g_hash_table_add(types, g_hash_table_lookup(after, form));
  // A new form without a type may serve any.
  bool may_serve_all = false;
  EACH(const char, form, gained)
    may_serve_all |= !*(const char *)g_hash_table_lookup(after, form);
  *count = lost->len - MIN(lost->len, gained->len);
  EACH(const char, form, may_serve_all ? NULL : lost) {
    const char *type = g_hash_table_lookup(before, form);
    if (*type && !g_hash_table_contains(types, type)) {
      *count = MAX(*count, 1);
      return form;
    }
  }
  return *count && !may_serve_all ? lost->pdata[0] : NULL;
}

static const char *without_brackets(Arena *arena, const char *term) {
  return pattern_replace(arena, "\\A\\(((?:[^()]|\\((?1)?\\))*+)\\)\\z", term, "\\1");
}

bool predicates_never_hold(const EvValue *predicates) {
  g_autoptr(Arena) arena = arena_new();
  GHashTable *terms = arena_string_table(arena);
  for (uint32_t i = 0; predicates && predicates->kind == EV_LIST && i < predicates->count; i++) {
    const EvValue *item = predicates->items[i];
    const EvValue *code =
        item->kind == EV_DEF ? ev_record_value(item->pointer, "CondString") : NULL;
    const char *text =
        code && code->kind == EV_STRING
            ? without_brackets(arena, pattern_replace(arena, "\\s+", ev_text(code), ""))
            : "";
    // Only in a plain conjunction must each term hold.
    EACH_MATCH(term, "(?:[^&()]|(\\((?:[^()]|(?1))*+\\)))++",
               strpbrk(text, "|?") || pattern_matches("(?<!&)&(?!&)", text) ? "" : text)
      g_hash_table_add(terms, (char *)without_brackets(arena, match_text(arena, &term, 0)));
  }
  EACH(const char, term, table_keys(arena, terms))
    if (pattern_matches("\\A(false|0|!true|!1)\\z", term) ||
        (*term == '!' && !pattern_matches("[=<]|(?<!-)>", term) &&
         g_hash_table_contains(terms, without_brackets(arena, term + 1))))
      return true;
  return false;
}
