#include "rule/decision.h"

#include "base/paths.h"

static Decision *read_decision(Arena *arena, const Value *map, Diagnostics *diagnostics) {
  static const char *const edit_keys[] = {"edit", "to", "at", NULL};
  static const char *const leave_keys[] = {"leave", "at", NULL};
  Decision *decision = ARENA_NEW(arena, Decision);
  if (!value_expect(map, VALUE_MAP, diagnostics))
    return decision;
  const char *const *keys = value_get(map, "leave") ? leave_keys : edit_keys;
  if (!value_expect_keys(map, keys, diagnostics))
    return decision;
  for (const char *const *key = keys; *key; key++)
    if (!value_get(map, *key))
      diag_invalid(diagnostics, map->place, DECISION_LACKS_KEY, *key);
  decision->name = intern_string(value_text(map, *keys, diagnostics));
  decision->text = intern_string(value_text(map, "to", diagnostics));
  const char *at = value_text(map, "at", diagnostics);
  if (at)
    selector_set_at(&decision->at, at, value_get(map, "at")->place, diagnostics);
  return decision;
}

GPtrArray *decisions_read(Arena *arena, const Value *list, Diagnostics *diagnostics) {
  GPtrArray *decisions = arena_list(arena);
  if (!list || !value_expect(list, VALUE_LIST, diagnostics))
    return decisions;
  EACH(const Value, map, list->items)
    g_ptr_array_add(decisions, read_decision(arena, map, diagnostics));
  return decisions;
}

const Decision *decision_for(const GPtrArray *decisions, Place place) {
  const Decision *found = NULL;
  const char *name = decisions && decisions->len ? place_intern(place) : NULL;
  EACH(const Decision, decision, decisions)
    if (decision->name == name && path_ends_with(place.source->path, decision->at.file) &&
        (!decision->at.line || decision->at.line == place_line(place)) &&
        (!decision->at.column || decision->at.column == place_column(place)))
      found = decision;
  return found;
}

void decisions_format(Arena *arena, const GPtrArray *decisions, GString *text) {
  if (decisions && decisions->len)
    g_string_append(text, "decisions:\n");
  EACH(const Decision, decision, decisions) {
    g_string_append_printf(text, "  - %s: %s\n", decision->text ? "edit" : "leave",
                           document_quote(arena, decision->name));
    if (decision->text)
      g_string_append_printf(text, "    to: %s\n", document_quote(arena, decision->text));
    g_string_append_printf(text, "    at: %s\n",
                           document_quote(arena, selector_at_text(arena, &decision->at)));
  }
}
