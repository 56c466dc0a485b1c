#include "rule/rule.h"

#include "base/patterns.h"
#include "rule/example.h"

#include <string.h>

static const char *on_one_line(Arena *arena, const char *text) {
  text = pattern_replace(arena, "\\s*\\n\\s*", g_strchomp(arena_printf(arena, "%s", text)), " ");
  return g_utf8_validate(text, -1, NULL) && !pattern_matches("[\\x01-\\x1f\\x7f]", text)
             ? text
             : arena_take(arena, g_strescape(text, "\"\\"));
}

static const char *default_title(Arena *arena, const Rule *rule) {
  // The words before the step's name, and those between that and its text.
  static const char *const words[STEP_KIND_COUNT][2] = {
      [STEP_RENAME] = {"Rename", "to"},
      [STEP_RENAME_STRING] = {"Rename", "to"},
      [STEP_REPLACE] = {"Replace", "with"},
      [STEP_MERGE] = {"Merge", "into"},
      [STEP_INSERT] = {"Add a declaration beside"},
      [STEP_REWRITE] = {"Rewrite"},
      [STEP_CLONE] = {"Clone"},
      [STEP_REMOVE] = {"Remove"},
      [STEP_MOVE] = {"Move", "to"},
      [STEP_RESPELL] = {"Respell", "as"},
      [STEP_INLINE] = {"Inline"},
      [STEP_EXTRACT] = {"Extract the class"},
      [STEP_MOVE_DECLARATIONS] = {"Move", "to"},
      [STEP_DROP_DEFAULTS] = {"Drop repeated defaults in"},
      [STEP_NAME_ARGUMENTS] = {"Name the template arguments of"},
      [STEP_ADD_ARGUMENT] = {"Add a template argument to"},
      [STEP_REMOVE_ARGUMENT] = {"Remove a template argument of"},
      [STEP_REORDER_ARGUMENTS] = {"Reorder the template arguments of"}};
  if (rule->steps->len == 0)
    return "Rename nothing";
  const Step *first = rule->steps->pdata[0];
  GString *title = arena_string(arena);
  g_string_printf(title, "%s %s", words[first->kind][0], on_one_line(arena, first->name));
  if (words[first->kind][1])
    g_string_append_printf(title, " %s %s", words[first->kind][1], on_one_line(arena, first->text));
  if (rule->steps->len > 1)
    g_string_append_printf(title, ", and %u more", rule->steps->len - 1);
  return title->str;
}

static void number_steps(const GPtrArray *steps) {
  unsigned count = 0;
  EACH(Step, step, steps) {
    count++;
    step->number = step->number ? step->number : count;
  }
}

Rule *rule_of_steps(Arena *arena, GPtrArray *steps) {
  number_steps(steps);
  Rule *rule = ARENA_KEEP(arena, Rule, .steps = steps);
  rule->title = default_title(arena, rule);
  return rule;
}

Rule *rule_parse(Arena *arena, const Source *source, Diagnostics *diagnostics) {
  static const char *const keys[] = {"version", "title",    "message",   "steps",
                                     "nfc",     "examples", "decisions", NULL};
  const Value *top = document_parse_versioned(arena, source, "1", diagnostics);
  if (!top || !value_expect_keys(top, keys, diagnostics))
    return NULL;

  Rule *rule = ARENA_KEEP(arena, Rule, source->path, value_text(top, "title", diagnostics),
                          value_text(top, "message", diagnostics), arena_list(arena),
                          value_flag(top, "nfc", diagnostics));
  if (rule->title) {
    rule->title = g_strstrip(arena_printf(arena, "%s", rule->title));
    if (!*rule->title || strpbrk(rule->title, "\r\n"))
      diag_invalid(diagnostics, value_get(top, "title")->place, TITLE_HAS_LINES);
  }
  const Value *steps = value_get(top, "steps");
  if (steps)
    value_expect(steps, VALUE_LIST, diagnostics);
  else
    diag_invalid(diagnostics, top->place, NO_STEPS);
  EACH(const Value, map, steps && steps->kind == VALUE_LIST ? steps->items : NULL)
    g_ptr_array_add(rule->steps, step_read(arena, map, diagnostics));
  number_steps(rule->steps);
  rule->decisions = decisions_read(arena, value_get(top, "decisions"), diagnostics);
  if (diagnostics_failed(diagnostics))
    return NULL;
  rule->examples = examples_read(arena, value_get(top, "examples"), rule, diagnostics);
  if (diagnostics_failed(diagnostics))
    return NULL;
  rule->title = rule->title ? rule->title : default_title(arena, rule);
  return rule;
}

Rule *rule_load(Arena *arena, const char *path, Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  const Source *source = source_load(arena, path, path, &error);
  if (!source)
    diag_invalid(diagnostics, NOWHERE, UNREADABLE_RULE, error->message);
  return source ? rule_parse(arena, source, diagnostics) : NULL;
}

bool rule_is_in(const char *path, const char *text) {
  return g_str_has_suffix(path, ".yaml") && pattern_matches("\\brename(-string)?\"?:", text);
}

Rule *rule_with_steps(Arena *arena, const Rule *model, GPtrArray *steps) {
  Rule *rule = arena_copy(arena, model, sizeof *model);
  rule->steps = steps;
  return rule;
}

Rule *rule_copy(Arena *arena, const Rule *model) {
  Rule *rule = rule_with_steps(arena, model, arena_list(arena));
  EACH(const Step, step, model->steps)
    g_ptr_array_add(rule->steps, step_keep(arena, *step));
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
  g_string_append(text, rule->steps->len ? "steps:\n" : "steps: []\n");
  EACH(const Step, step, rule->steps) {
    const Selector *selector = &step->selector;
    const char *at = selector_at_text(arena, selector);
    append_entry(arena, text, "  - ", step_verb(step->kind), step->name);
    append_entry(arena, text, "    ", "to", step->text);
    append_entry(arena, text, "    ", "at", at);
    append_entry(arena, text, "    ", "in", selector->scope);
    append_entry(arena, text, "    ", "kind", kind_name(selector->kind));
    append_entry(arena, text, "    ", "field", step->field);
    g_string_append(text, step->is_together ? "    together: true\n" : "");
    g_string_append(text, step->takes_all ? "    all: true\n" : "");
  }
  decisions_format(arena, rule->decisions, text);
  return text;
}
