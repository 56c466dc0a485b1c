#include "rule/step.h"

#include "base/patterns.h"
#include "base/regex.h"
#include "base/words.h"

#include <stdlib.h>

typedef struct {
  const char *name_key, *text_key; // Where `name` and `text` come from, if the step must have them.
  const char *keys[12];            // The first names the step.
  const char *parts_key;           // Without `name_key`, the first part is the name.
} StepForm;

#define SELECTOR_KEYS "at", "in", "kind"
#define PATTERN_KEYS "where", "names", "all"

static const StepForm forms[STEP_KIND_COUNT] = {
    [STEP_RENAME] = {"rename", "to", {"rename", "to", SELECTOR_KEYS, "regex", "all", "together"}},
    [STEP_RENAME_STRING] = {"rename-string", "to", {"rename-string", "to", "at", "field"}},
    [STEP_REPLACE] = {"replace", "with", {"replace", "with", "where", SELECTOR_KEYS}},
    [STEP_MERGE] = {"merge", "into", {"merge", "into", SELECTOR_KEYS}},
    [STEP_INSERT] = {"after", "insert", {"insert", "after", "before", SELECTOR_KEYS, PATTERN_KEYS}},
    [STEP_REWRITE] = {"rewrite", "to", {"rewrite", "to", "at", PATTERN_KEYS}},
    [STEP_CLONE] = {"clone", NULL, {"clone", "to", "substitute", SELECTOR_KEYS, PATTERN_KEYS}},
    [STEP_REMOVE] = {"remove", NULL, {"remove", SELECTOR_KEYS, PATTERN_KEYS}},
    [STEP_MOVE] = {"move", "to", {"move", "to"}},
    [STEP_RESPELL] = {"respell", "to", {"respell", "to", "link", "arguments", "at"}},
    [STEP_INLINE] = {"inline", NULL, {"inline", SELECTOR_KEYS, "only", "where"}, "only"},
    [STEP_EXTRACT] = {"extract", NULL, {"extract", "from", "at", "in"}, "from"},
    [STEP_MOVE_DECLARATIONS] = {NULL,
                                "to",
                                {"move-declarations", "to", "at", "kind"},
                                "move-declarations"},
    [STEP_DROP_DEFAULTS] = {NULL, NULL, {"drop-defaults", "where"}, "drop-defaults"},
    [STEP_NAME_ARGUMENTS] = {"name-arguments",
                             NULL,
                             {"name-arguments", "from", "at", "kind", "only", "where"},
                             "only"},
    [STEP_ADD_ARGUMENT] = {"of",
                           "add-argument",
                           {"add-argument", "of", "after", "before", "value", "where", "at",
                            "kind"}},
    [STEP_REMOVE_ARGUMENT] = {"of", NULL, {"remove-argument", "of", "at", "kind"}},
    [STEP_REORDER_ARGUMENTS] = {"of", NULL, {"reorder-arguments", "of", "at", "kind"}},
};

const char *step_verb(StepKind kind) { return forms[kind].keys[0]; }

void selector_set_at(Selector *selector, const char *at, Place place, Diagnostics *diagnostics) {
  g_auto(GStrv) parts = g_regex_split_simple("^(.+?)(?::([1-9]\\d{0,8}))?(?::([1-9]\\d{0,8}))?\\z",
                                             at, G_REGEX_RAW | G_REGEX_DOTALL, 0);
  if (g_strv_length(parts) < 2 || g_regex_match_simple(":[-\\d]*$", parts[1], G_REGEX_RAW, 0)) {
    diag_invalid(diagnostics, place, BAD_POSITION, at);
    return;
  }
  selector->file = intern_string(parts[1]);
  selector->line = parts[2] ? (unsigned)strtoul(parts[2], NULL, 10) : 0;
  selector->column = parts[2] && parts[3] ? (unsigned)strtoul(parts[3], NULL, 10) : 0;
}

const char *selector_at_text(Arena *arena, const Selector *selector) {
  const char *at = selector->file;
  at = selector->line ? arena_printf(arena, "%s:%u", at, selector->line) : at;
  return selector->column ? arena_printf(arena, "%s:%u", at, selector->column) : at;
}

void selector_set_kind(Selector *selector, const char *kind, Place place,
                       Diagnostics *diagnostics) {
  g_autoptr(GString) all = g_string_new("");
  for (selector->kind = KIND_CLASS; selector->kind < KIND_SELECTABLE; selector->kind++) {
    if (!strcmp(kind, kind_name(selector->kind)))
      return;
    g_string_append_printf(all, "%s%s", all->len ? ", " : "", kind_name(selector->kind));
  }
  diag_invalid(diagnostics, place, UNKNOWN_KIND, kind);
  diag_note(diagnostics, NOWHERE, KNOWN_KINDS, all->str);
}

static const char *required_text(const Value *map, const char *key, Place *place,
                                 Diagnostics *diagnostics) {
  const Value *value = value_get(map, key);
  if (!value) {
    const Value *first = map->items->pdata[0];
    diag_invalid(diagnostics, first->key->place, STEP_LACKS_KEY, key);
    return NULL;
  }
  *place = value->place;
  return intern_string(value_text(map, key, diagnostics));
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
  const char *verbs[STEP_KIND_COUNT + 1] = {0};
  for (StepKind each = 0; each < STEP_KIND_COUNT; each++) {
    verbs[each] = forms[each].keys[0];
    *kind = each;
    if (value_get(map, verbs[each]))
      return true;
  }
  const Value *key = map->items->len ? ((const Value *)map->items->pdata[0])->key : NULL;
  const char *nearest = key ? word_nearest(key->text, verbs) : NULL;
  diag_invalid(diagnostics, key ? key->place : map->place, UNKNOWN_STEP, key ? key->text : "");
  g_autofree char *all = g_strjoinv(", ", (char **)verbs);
  if (nearest)
    diag_note(diagnostics, NOWHERE, DID_YOU_MEAN, nearest);
  else
    diag_note(diagnostics, NOWHERE, KNOWN_STEPS, all);
  return false;
}

void step_set_regex(Arena *arena, Step *step, Diagnostics *diagnostics) {
  step->regex = regex_compile(arena, step->name, true, step->name_place, diagnostics);
  if (step->regex)
    regex_check_replacement(step->regex, step->text, step->text_place, diagnostics);
}

static void reject_keys(const Value *map, const char *const *keys, const char *reason,
                        Diagnostics *diagnostics) {
  for (; *keys; keys++)
    if (value_get(map, *keys))
      diag_invalid(diagnostics, value_get(map, *keys)->key->place, MISPLACED_KEY, *keys, reason);
}

static GPtrArray *read_pins(Arena *arena, const Value *names, const TdPattern *pattern,
                            Diagnostics *diagnostics) {
  static const char *const keys[] = {SELECTOR_KEYS, NULL};
  GPtrArray *pins = arena_list(arena);
  EACH(const Value, item,
       names && value_expect(names, VALUE_MAP, diagnostics) ? names->items : NULL) {
    Pin *pin = ARENA_KEEP(arena, Pin, intern_string(item->key->text), item->key->place);
    if (!g_ptr_array_find(td_pattern_words(arena, pattern), pin->name, NULL))
      diag_invalid(diagnostics, pin->place, NAME_NOT_IN_PATTERN, pin->name);
    if (value_expect_keys(item, keys, diagnostics))
      read_selector(item, &pin->selector, diagnostics);
    g_ptr_array_add(pins, pin);
  }
  return pins;
}

static GPtrArray *read_substitutions(Arena *arena, const Value *map, Diagnostics *diagnostics) {
  GPtrArray *substitutions = arena_list(arena);
  EACH(const Value, item, map && value_expect(map, VALUE_MAP, diagnostics) ? map->items : NULL) {
    Substitution *substitution = ARENA_KEEP(
        arena, Substitution,
        regex_compile(arena, item->key->text, false, item->key->place, diagnostics), item->text);
    if (substitution->regex && value_expect(item, VALUE_TEXT, diagnostics))
      regex_check_replacement(substitution->regex, item->text, item->place, diagnostics);
    g_ptr_array_add(substitutions, substitution);
  }
  return substitutions;
}

// A list may be one text.
static GPtrArray *items_of(Arena *arena, const Value *value) {
  GPtrArray *items = list_copy(arena, value && value->kind == VALUE_LIST ? value->items : NULL);
  if (value && value->kind != VALUE_LIST)
    g_ptr_array_add(items, (Value *)value);
  return items;
}

static void read_parts(Arena *arena, const Value *map, const StepForm *form, Step *step,
                       Diagnostics *diagnostics) {
  const Value *list = form->parts_key ? value_get(map, form->parts_key) : NULL;
  step->parts = items_of(arena, list);
  if (!list && step->kind == STEP_EXTRACT)
    required_text(map, form->parts_key, &step->text_place, diagnostics);
  if (list && step->parts->len == 0)
    diag_invalid(diagnostics, list->place, PARTS_NEEDED, form->parts_key);
  EACH(const Value, part, step->parts) {
    if (!value_expect(part, VALUE_TEXT, diagnostics))
      continue;
    if (!*part->text)
      diag_invalid(diagnostics, part->place, PARTS_NEEDED, form->parts_key);
    step->name_place = step->name ? step->name_place : part->place;
    step->name = step->name ? step->name : intern_string(part->text);
  }
}

static GPtrArray *read_arguments(Arena *arena, const Value *value, Diagnostics *diagnostics) {
  GPtrArray *arguments = items_of(arena, value);
  GHashTable *seen = arena_string_table(arena);
  EACH(const Value, argument, arguments)
    if (value_expect(argument, VALUE_TEXT, diagnostics) &&
        !g_hash_table_add(seen, (char *)argument->text))
      diag_invalid(diagnostics, argument->place, DUPLICATE_ARGUMENT, argument->text);
  if (value && arguments->len == 0)
    diag_invalid(diagnostics, value->place, ARGUMENT_NAME_NEEDED);
  return arguments;
}

// A lone name is a symbol. For `clone` and `insert`, only whole statements are a pattern.
static bool has_pattern(const Step *step) {
  if (step->kind == STEP_REMOVE)
    return !is_word(step->name);
  return step->kind == STEP_REWRITE || ((step->kind == STEP_CLONE || step->kind == STEP_INSERT) &&
                                        pattern_matches("[;}]\\s*\\z|\\s@", step->name));
}

static void read_pattern(Arena *arena, const Value *map, const char *name_key, Step *step,
                         Diagnostics *diagnostics) {
  step->pattern = filter_read_pattern(arena, value_get(map, name_key), diagnostics);
  if (!step->pattern)
    return;
  if (step->kind != STEP_REWRITE && step->kind != STEP_REMOVE &&
      !td_pattern_is_statement(step->pattern))
    diag_invalid(diagnostics, step->name_place, STATEMENTS_NEEDED, name_key);
  reject_keys(map, (const char *const[]){"in", "kind", NULL},
              "picks a symbol; a pattern is narrowed with 'where' and 'names'", diagnostics);
  step->pins = read_pins(arena, value_get(map, "names"), step->pattern, diagnostics);
  step->template =
      filter_read_template(arena, value_get(map, step->kind == STEP_INSERT ? "insert" : "to"),
                           step->pattern, diagnostics);
}

static void read_clone(Arena *arena, const Value *map, Step *step, Diagnostics *diagnostics) {
  step->substitutions = read_substitutions(arena, value_get(map, "substitute"), diagnostics);
  if (value_get(map, "to"))
    step->text = required_text(map, "to", &step->text_place, diagnostics);
  else if (step->substitutions->len == 0)
    diag_invalid(diagnostics, step->name_place, CLONE_LACKS_CHANGE);
}

static void read_respell(const Value *map, Step *step, Diagnostics *diagnostics) {
  Place place = NOWHERE;
  step->link = required_text(map, "link", &place, diagnostics);
  if (value_get(map, "arguments"))
    step->call_form = value_flag(map, "arguments", diagnostics) ? CALL_WITH_ARGUMENTS : CALL_BARE;
}

static void read_new_argument(Arena *arena, const Value *map, Step *step,
                              Diagnostics *diagnostics) {
  const Value *declaration = value_get(map, "add-argument");
  const TdPattern *parsed = filter_read_pattern(arena, declaration, diagnostics);
  if (parsed && (parsed->first->kind != TD_PARAMETER || td_next(parsed->first) ||
                 g_hash_table_size(parsed->holes)))
    diag_invalid(diagnostics, declaration->place, BAD_ARGUMENT_DECLARATION);
  step->pattern = parsed;
  step->arguments =
      read_arguments(arena, value_get(map, step->goes_before ? "before" : "after"), diagnostics);
  step->value = value_get(map, "value");
  step->template = filter_read_template(arena, step->value, NULL, diagnostics);
  if (!step->value)
    reject_keys(map, (const char *const[]){"where", NULL}, "picks the uses that get 'value'",
                diagnostics);
}

// All but the name, the text and the selector.
static void read_details(Arena *arena, const Value *map, const char *name_key, Step *step,
                         Diagnostics *diagnostics) {
  step->field = intern_string(value_text(map, "field", diagnostics));
  step->takes_all = value_flag(map, "all", diagnostics);
  step->is_together = value_flag(map, "together", diagnostics);
  if (value_flag(map, "regex", diagnostics))
    step_set_regex(arena, step, diagnostics);
  if (step->kind == STEP_CLONE)
    read_clone(arena, map, step, diagnostics);
  if (step->kind == STEP_RESPELL)
    read_respell(map, step, diagnostics);
  if (step->kind == STEP_NAME_ARGUMENTS && value_get(map, "from"))
    step->text = required_text(map, "from", &step->text_place, diagnostics);
  if (has_pattern(step))
    read_pattern(arena, map, name_key, step, diagnostics);
  else if (step->kind != STEP_RENAME)
    reject_keys(map, (const char *const[]){"names", "all", NULL}, "goes with a pattern",
                diagnostics);
  if (step->kind == STEP_CLONE && !has_pattern(step) && !is_word(step->name))
    reject_keys(map, (const char *const[]){SELECTOR_KEYS, "where", NULL}, "does not go with a path",
                diagnostics);
  if (step->kind == STEP_ADD_ARGUMENT)
    read_new_argument(arena, map, step, diagnostics);
  else if (step->kind > STEP_ADD_ARGUMENT)
    step->arguments = read_arguments(arena, value_get(map, step_verb(step->kind)), diagnostics);
  if (step->pattern || !has_pattern(step))
    step->filters = filters_read(arena, value_get(map, "where"), step->pattern, diagnostics);
}

Step *step_read(Arena *arena, const Value *map, Diagnostics *diagnostics) {
  Step *step = ARENA_NEW(arena, Step);
  if (!value_expect(map, VALUE_MAP, diagnostics) || !find_kind(map, &step->kind, diagnostics))
    return step;
  const StepForm *form = &forms[step->kind];
  if (!value_expect_keys(map, form->keys, diagnostics))
    return step;
  step->goes_before = value_get(map, "before");
  if (step->goes_before && value_get(map, "after"))
    diag_invalid(diagnostics, value_get(map, "before")->key->place, AFTER_AND_BEFORE,
                 step->kind == STEP_INSERT ? "an insert" : "a new argument");
  const char *name_key = step->kind == STEP_INSERT && step->goes_before ? "before" : form->name_key;
  if (name_key)
    step->name = required_text(map, name_key, &step->name_place, diagnostics);
  if (form->text_key)
    step->text = required_text(map, form->text_key, &step->text_place, diagnostics);
  read_parts(arena, map, form, step, diagnostics);
  read_selector(map, &step->selector, diagnostics);
  if (step->name && (step->text || !form->text_key))
    read_details(arena, map, name_key, step, diagnostics);
  return step;
}
