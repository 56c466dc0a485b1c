// What was done to one version of a file, in a form that can be done to another.
#ifndef FORK_RECIPES_H
#define FORK_RECIPES_H

#include "repo/lines.h"

// Puts `text` for the lines from `first` up to `end`, or with none before `first`.
typedef struct {
  uint32_t first, end;
  Place text;
} Recipe;

// The `Recipe *` that make `result` of `model`, in order, each of as few lines as can be.
GPtrArray *recipes_between(Arena *arena, const Source *model, const Source *result);

// The lines of `other` that are those of the recipe, byte for byte; nowhere if it has not kept
// them.
Place recipe_place(const Recipe *recipe, const Source *model, const Source *other, LineMap map);

// The line of `other` that equals this one of `model`, or 0.
uint32_t recipes_same_line(const Source *model, const Source *other, LineMap map, uint32_t line);

#endif
