#include "fork/recipes.h"

#include <string.h>

static bool are_same(Place a, Place b) {
  return a.length == b.length && !memcmp(place_text(a), place_text(b), a.length);
}

static void add_recipe(Arena *arena, GPtrArray *recipes, const Source *model, const Source *result,
                       Hunk lines) {
  Place text = lines_place(result, lines.new_first, lines.new_end);
  if (!are_same(lines_place(model, lines.old_first, lines.old_end), text))
    g_ptr_array_add(recipes, ARENA_KEEP(arena, Recipe, lines.old_first, lines.old_end, text));
}

GPtrArray *recipes_between(Arena *arena, const Source *model, const Source *result) {
  GPtrArray *recipes = arena_list(arena);
  ListCursor hunks = {lines_hunks(arena, model, result)};
  const Hunk *hunk = list_next(&hunks);
  for (uint32_t old = 1, new = 1; old <= model->line_count || hunk;) {
    while (hunk && hunk->old_end - hunk->old_first == hunk->new_end - hunk->new_first)
      hunk = list_next(&hunks);
    Hunk lines = {old, old + 1, new, new + 1};
    if (hunk && hunk->old_first == old) {
      lines = *hunk;
      hunk = list_next(&hunks);
    }
    add_recipe(arena, recipes, model, result, lines);
    old = lines.old_end;
    new = lines.new_end;
  }
  return recipes;
}

uint32_t recipes_same_line(const Source *model, const Source *other, LineMap map, uint32_t line) {
  uint32_t own = line <= model->line_count ? map.new_of_old[line] : 0;
  return own && are_same(lines_place(model, line, line + 1), lines_place(other, own, own + 1)) ? own
                                                                                               : 0;
}

Place recipe_place(const Recipe *recipe, const Source *model, const Source *other, LineMap map) {
  if (recipe->first == recipe->end) {
    uint32_t above = recipe->first > 1 ? map.new_of_old[recipe->first - 1] : 0;
    return above || recipe->first == 1 ? lines_place(other, above + 1, above + 1) : NOWHERE;
  }
  uint32_t first = recipes_same_line(model, other, map, recipe->first);
  for (uint32_t line = recipe->first; line < recipe->end; line++)
    if (!first || recipes_same_line(model, other, map, line) != first + line - recipe->first)
      return NOWHERE;
  return lines_place(other, first, first + recipe->end - recipe->first);
}
