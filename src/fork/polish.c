#include "fork/polish.h"

#include "base/patterns.h"
#include "edit/plan.h"
#include "fork/recipes.h"
#include "repo/alignment.h"

#include <string.h>

typedef enum {
  DIFFERENCE_REAL,
  DIFFERENCE_WORDING, // In a comment. If the branch changes those lines too, that is a conflict.
  DIFFERENCE_OURS,    // In white space, or by an edit that only we make. The branch's text may win.
} Difference;

typedef struct {
  Arena *arena;
  Lexemes base, upstream;
  const Source *original;
  LineMap untouched; // From the original to upstream.
} Sides;

static const char *without_space(Arena *arena, Place place) {
  return pattern_replace(arena, "\\s+", place_copy(arena, place), "");
}

static Difference classify(const Sides *sides, const Recipe *recipe) {
  const Source *upstream = sides->upstream.source;
  uint32_t first = place_line(recipe->text);
  if (recipe->first == recipe->end || recipe->text.length == 0)
    return DIFFERENCE_REAL;
  Hunk hunk = {recipe->first, recipe->end, first,
               source_line_of(upstream, place_end(recipe->text) - 1) + 1};
  Place ours = lines_place(sides->base.source, recipe->first, recipe->end);
  bool is_ours =
      !strcmp(without_space(sides->arena, ours), without_space(sides->arena, recipe->text));
  // A rename keeps the numbers of the lines.
  is_ours |= sides->original->line_count == sides->base.source->line_count &&
             hunk.new_end == first + 1 && recipe->end == recipe->first + 1 &&
             sides->untouched.old_of_new[first] == recipe->first;
  return is_ours                                                  ? DIFFERENCE_OURS
         : hunk_keeps_code(&hunk, &sides->base, &sides->upstream) ? DIFFERENCE_WORDING
                                                                  : DIFFERENCE_REAL;
}

void polish(Arena *arena, const Source **versions, guint count, const Source *original,
            const Source *upstream) {
  const Source *base = versions[0];
  Sides sides = {arena, lexemes_of(arena, base), lexemes_of(arena, upstream), original,
                 lines_compare(arena, original, upstream)};
  LineMap *maps = ARENA_ARRAY(arena, LineMap, count);
  Plan **plans = ARENA_ARRAY(arena, Plan *, count);
  for (guint i = 0; i < count; i++) {
    bool is_same = i && versions[i] == versions[i - 1];
    maps[i] = is_same ? maps[i - 1] : lines_compare(arena, base, versions[i]);
    plans[i] = plan_new(arena);
  }
  EACH(const Recipe, recipe, recipes_between(arena, base, upstream)) {
    Difference difference = classify(&sides, recipe);
    for (guint i = 0; i < count && difference == DIFFERENCE_WORDING; i++)
      if (!versions[i] || !recipe_place(recipe, base, versions[i], maps[i]).source)
        difference = DIFFERENCE_REAL;
    for (guint i = 0; i < count && difference != DIFFERENCE_REAL; i++) {
      Place place = versions[i] ? recipe_place(recipe, base, versions[i], maps[i]) : NOWHERE;
      if (place.source)
        plan_add(plans[i], place, place_copy(arena, recipe->text));
    }
  }
  for (guint i = 0; i < count; i++)
    if (plan_sources(plans[i])->len)
      versions[i] = plan_result(plans[i], versions[i]);
}
