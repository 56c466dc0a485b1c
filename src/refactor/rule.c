#include "refactor/rule.h"

#include "base/document.h"
#include "base/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *text_key;
  const char *keys[8]; // The first names the step.
} StepForm;

static const StepForm forms[] = {
    [STEP_RENAME] = {"to", {"rename", "to", "at", "in", "kind"}},
    [STEP_RENAME_STRING] = {"to", {"rename-string", "to", "at", "field"}},
    [STEP_REPLACE] = {"with", {"replace", "with", "where", "at", "in", "kind"}},
    [STEP_INSERT] = {"insert", {"insert", "after", "before", "at", "in", "kind"}},
};

void selector_set_at(Selector *selector, const char *at, Place place, Diagnostics *diagnostics) {
  g_auto(GStrv) parts = g_regex_split_simple("^(.+?)(?::([1-9]\\d{0,8}))?(?::([1-9]\\d{0,8}))?\\z",
                                             at, G_REGEX_RAW, 0);
  if (g_strv_length(parts) < 2 || g_regex_match_simple(":[-\\d]*$", parts[1], G_REGEX_RAW, 0)) {
    diag_invalid(diagnostics, place, "'%s' is not FILE or FILE:LINE; lines count from 1", at);
    return;
  }
  selector->file = intern_string(parts[1]);
  selector->line = parts[2] ? (unsigned)strtoul(parts[2], NULL, 10) : 0;
  selector->column = parts[2] && parts[3] ? (unsigned)strtoul(parts[3], NULL, 10) : 0;
}

void selector_set_kind(Selector *selector, const char *kind, Place place,
                       Diagnostics *diagnostics) {
  static const char *const kinds[] = {
      "class",      "multiclass", "def",       "defm",      "defset",   "deftype", "defvar",
      "field",      "argument",   "variable",  "operand",   "function", "method",  "member",
      "enumerator", "type",       "parameter", "namespace", "macro",    NULL};
  selector->kind = kind;
  if (g_strv_contains(kinds, kind))
    return;
  g_autofree char *all = g_strjoinv(", ", (char **)kinds);
  diag_invalid(diagnostics, place, "unknown kind '%s'", kind);
  diag_note(diagnostics, NOWHERE, "the kinds are %s", all);
}

static const char *required_text(const Value *map, const char *key, Place *place,
                                 Diagnostics *diagnostics) {
  const Value *value = value_get(map, key);
  if (!value) {
    const Value *first = map->items->pdata[0];
    diag_invalid(diagnostics, first->key->place, "this step needs '%s'", key);
    return NULL;
  }
  *place = value->place;
  return intern_string(value_text(map, key, diagnostics));
}

static Filter *read_filter(Arena *arena, const Value *map, Diagnostics *diagnostics) {
  static const char *const keys[] = {"def", "class", "multiclass", "parent", "field", "file", NULL};
  Filter *filter = ARENA_NEW(arena, Filter);
  if (!value_expect_keys(map, keys, diagnostics))
    return filter;
  if (map->items->len == 0)
    diag_invalid(diagnostics, map->place, "an entry of 'where' needs at least one key");
  for (int key = 0; key < FILTER_KEY_COUNT; key++)
    filter->globs[key] = value_texts(arena, map, keys[key], diagnostics);
  return filter;
}

static GPtrArray *read_filters(Arena *arena, const Value *where, Diagnostics *diagnostics) {
  GPtrArray *filters = arena_list(arena);
  if (where->kind != VALUE_LIST)
    g_ptr_array_add(filters, read_filter(arena, where, diagnostics));
  EACH(const Value, entry, where->kind == VALUE_LIST ? where->items : NULL)
    g_ptr_array_add(filters, read_filter(arena, entry, diagnostics));
  return filters;
}

static void read_selector(const Value *map, Selector *selector, Diagnostics *diagnostics) {
  const char *at = value_text(map, "at", diagnostics);
  const char *kind = value_text(map, "kind", diagnostics);
  if (at)
    selector_set_at(selector, at, value_get(map, "at")->place, diagnostics);
  if (kind)
    selector_set_kind(selector, kind, value_get(map, "kind")->place, diagnostics);
  selector->scope = value_text(map, "in", diagnostics);
}

static bool find_kind(const Value *map, StepKind *kind, Diagnostics *diagnostics) {
  const char *verbs[G_N_ELEMENTS(forms) + 1] = {0};
  for (StepKind each = 0; each < G_N_ELEMENTS(forms); each++) {
    verbs[each] = forms[each].keys[0];
    *kind = each;
    if (value_get(map, verbs[each]))
      return true;
  }
  const Value *key = map->items->len ? ((const Value *)map->items->pdata[0])->key : NULL;
  const char *nearest = key ? word_nearest(key->text, verbs) : NULL;
  diag_invalid(diagnostics, key ? key->place : map->place, "unknown step '%s'",
               key ? key->text : "");
  g_autofree char *all = g_strjoinv(", ", (char **)verbs);
  diag_note(diagnostics, NOWHERE, nearest ? "did you mean '%s'?" : "a step has one of the keys %s",
            nearest ? nearest : all);
  return false;
}

static Step *read_step(Arena *arena, const Value *map, Diagnostics *diagnostics) {
  Step *step = ARENA_NEW(arena, Step);
  if (!value_expect(map, VALUE_MAP, diagnostics) || !find_kind(map, &step->kind, diagnostics))
    return step;
  const StepForm *form = &forms[step->kind];
  if (!value_expect_keys(map, form->keys, diagnostics))
    return step;
  step->goes_before = value_get(map, "before");
  if (step->goes_before && value_get(map, "after"))
    diag_invalid(diagnostics, value_get(map, "before")->key->place,
                 "an insert takes 'after' or 'before', not both");
  const char *name_key = step->kind != STEP_INSERT ? form->keys[0]
                         : step->goes_before       ? "before"
                                                   : "after";
  step->name = required_text(map, name_key, &step->name_place, diagnostics);
  step->text = required_text(map, form->text_key, &step->text_place, diagnostics);
  step->field = intern_string(value_text(map, "field", diagnostics));
  read_selector(map, &step->selector, diagnostics);
  if (value_get(map, "where"))
    step->filters = read_filters(arena, value_get(map, "where"), diagnostics);
  return step;
}

const char *rule_default_title(Arena *arena, const Rule *rule) {
  const Step *first = rule->steps->pdata[0];
  const char *name = arena_take(arena, g_strescape(first->name, "\"\\"));
  const char *text = arena_take(arena, g_strescape(first->text, "\"\\"));
  const char *title =
      first->kind == STEP_INSERT    ? arena_printf(arena, "Add a declaration beside %s", name)
      : first->kind == STEP_REPLACE ? arena_printf(arena, "Replace %s with %s", name, text)
                                    : arena_printf(arena, "Rename %s to %s", name, text);
  return rule->steps->len == 1
             ? title
             : arena_printf(arena, "%s, and %u more", title, rule->steps->len - 1);
}

Rule *rule_load(Arena *arena, const char *path, Diagnostics *diagnostics) {
  static const char *const keys[] = {"version", "title", "message", "steps", NULL};
  g_autoptr(GError) error = NULL;
  const Source *source = source_load(arena, path, path, &error);
  if (!source)
    diag_invalid(diagnostics, NOWHERE, "cannot read the rule file: %s", error->message);
  const Value *top = source ? document_parse_versioned(arena, source, "1", diagnostics) : NULL;
  if (!top || !value_expect_keys(top, keys, diagnostics))
    return NULL;

  Rule *rule = ARENA_NEW(arena, Rule);
  *rule = (Rule){path, value_text(top, "title", diagnostics),
                 value_text(top, "message", diagnostics), arena_list(arena)};
  if (rule->title) {
    rule->title = g_strstrip(arena_printf(arena, "%s", rule->title));
    if (!*rule->title || strpbrk(rule->title, "\r\n"))
      diag_invalid(diagnostics, value_get(top, "title")->place,
                   "a title is one line; put the rest in 'message'");
  }
  const Value *steps = value_get(top, "steps");
  if (!steps || (value_expect(steps, VALUE_LIST, diagnostics) && steps->items->len == 0))
    diag_invalid(diagnostics, steps ? steps->place : top->place,
                 "a rule file needs 'steps', a list of at least one step");
  EACH(const Value, map, steps && steps->kind == VALUE_LIST ? steps->items : NULL)
    g_ptr_array_add(rule->steps, read_step(arena, map, diagnostics));
  if (diagnostics_failed(diagnostics))
    return NULL;
  rule->title = rule->title ? rule->title : rule_default_title(arena, rule);
  return rule;
}

static void append_entry(Arena *arena, GString *text, const char *indent, const char *key,
                         const char *value) {
  if (value)
    g_string_append_printf(text, "%s%s: %s\n", indent, key, document_quote(arena, value));
}

GString *rule_format(Arena *arena, const Rule *rule) {
  GString *text = g_string_append(arena_string(arena), "version: 1\n");
  append_entry(arena, text, "", "title", rule->title);
  g_string_append(text, "steps:\n");
  EACH(const Step, step, rule->steps) {
    const Selector *selector = &step->selector;
    const char *at = selector->file;
    at = selector->line ? arena_printf(arena, "%s:%u", at, selector->line) : at;
    at = selector->column ? arena_printf(arena, "%s:%u", at, selector->column) : at;
    append_entry(arena, text, "  - ", forms[step->kind].keys[0], step->name);
    append_entry(arena, text, "    ", "to", step->text);
    append_entry(arena, text, "    ", "at", at);
    append_entry(arena, text, "    ", "in", selector->scope);
    append_entry(arena, text, "    ", "kind", selector->kind);
    append_entry(arena, text, "    ", "field", step->field);
  }
  return text;
}
