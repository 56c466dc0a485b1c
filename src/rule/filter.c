#include "rule/filter.h"

#include "base/patterns.h"
#include "base/regex.h"

#include <string.h>

static const TdPattern *reported(const TdPattern *pattern, const Value *value, TdPatternFault fault,
                                 Diagnostics *diagnostics) {
  if (!pattern)
    diag_invalid(diagnostics, value_place_at(value, fault.offset), INVALID_PATTERN, fault.message);
  return pattern;
}

const TdPattern *filter_read_pattern(Arena *arena, const Value *value, Diagnostics *diagnostics) {
  if (!value || !value_expect(value, VALUE_TEXT, diagnostics))
    return NULL;
  TdPatternFault fault = {0};
  const TdPattern *pattern = td_pattern_parse(arena, value->text, &fault);
  return reported(pattern, value, fault, diagnostics);
}

const TdPattern *filter_read_template(Arena *arena, const Value *value, const TdPattern *binder,
                                      Diagnostics *diagnostics) {
  if (!value || !value_expect(value, VALUE_TEXT, diagnostics))
    return NULL;
  TdPatternFault fault = {0};
  const TdPattern *template = td_template_parse(arena, value->text, binder, &fault);
  return reported(template, value, fault, diagnostics);
}

static TextTest *read_test(Arena *arena, const Value *map, const char *key,
                           Diagnostics *diagnostics) {
  const GPtrArray *texts = value_texts(arena, map, key, diagnostics);
  if (!texts)
    return NULL;
  TextTest *test =
      ARENA_KEEP(arena, TextTest, intern_string(key), arena_list(arena), arena_list(arena));
  EACH(char, text, texts) {
    size_t length = strlen(text);
    bool is_regex = length > 2 && *text == '/' && text[length - 1] == '/';
    GRegex *regex = is_regex ? regex_compile(arena, arena_strndup(arena, text + 1, length - 2),
                                             true, value_get(map, key)->place, diagnostics)
                             : NULL;
    g_ptr_array_add(regex ? test->regexes : test->globs, regex ? (void *)regex : text);
  }
  return test;
}

static GPtrArray *read_tests(Arena *arena, const Value *map, Diagnostics *diagnostics) {
  if (!map || !value_expect(map, VALUE_MAP, diagnostics))
    return NULL;
  GPtrArray *tests = arena_list(arena);
  EACH(const Value, item, map->items)
    g_ptr_array_add(tests, read_test(arena, map, item->key->text, diagnostics));
  return tests;
}

static Filter *read_filter(Arena *arena, const Value *map, const TdPattern *pattern,
                           Diagnostics *diagnostics) {
  static const char *const keys[] = {"def",    "class", "multiclass", "parent", "field",
                                     "file",   "let",   "text",       "value",  "capture",
                                     "inside", "has",   "not",        NULL};
  Filter *filter = ARENA_NEW(arena, Filter);
  if (!value_expect_keys(map, keys, diagnostics))
    return filter;
  if (map->items->len == 0)
    diag_invalid(diagnostics, map->place, EMPTY_CONDITION);
  for (int key = 0; key < FILTER_KEY_COUNT; key++)
    filter->tests[key] = read_test(arena, map, keys[key], diagnostics);
  const Value *captures = value_get(map, "capture");
  filter->values = read_tests(arena, value_get(map, "value"), diagnostics);
  filter->captures = read_tests(arena, captures, diagnostics);
  EACH(const TextTest, capture, filter->captures)
    if (!pattern || !td_pattern_hole(pattern, capture->subject))
      diag_invalid(diagnostics, value_get(captures, capture->subject)->key->place, UNBOUND_CAPTURE,
                   capture->subject);
  filter->inside = filter_read_pattern(arena, value_get(map, "inside"), diagnostics);
  filter->has = filter_read_pattern(arena, value_get(map, "has"), diagnostics);
  filter->exceptions = filters_read(arena, value_get(map, "not"), pattern, diagnostics);
  return filter;
}

GPtrArray *filters_read(Arena *arena, const Value *where, const TdPattern *pattern,
                        Diagnostics *diagnostics) {
  if (!where)
    return NULL;
  GPtrArray *filters = arena_list(arena);
  if (where->kind != VALUE_LIST)
    g_ptr_array_add(filters, read_filter(arena, where, pattern, diagnostics));
  EACH(const Value, entry, where->kind == VALUE_LIST ? where->items : NULL)
    g_ptr_array_add(filters, read_filter(arena, entry, pattern, diagnostics));
  return filters;
}

bool text_test_passes(const TextTest *test, const char *text) {
  EACH(const char, glob, text ? test->globs : NULL)
    if (glob_matches(glob, text))
      return true;
  EACH(const GRegex, regex, text ? test->regexes : NULL)
    if (g_regex_match(regex, text, 0, NULL))
      return true;
  return false;
}
