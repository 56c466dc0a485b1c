#include "tblgen/variants.h"

#include "tblgen/recipes.h"

enum { MOST_COMBINED = 3 };

static GPtrArray *choices_of(Program *program, const TdRoot *root) {
  Arena *arena = program_arena(program);
  const GPtrArray *switches = root->switches;
  GPtrArray *choices = arena_list(arena);
  bool is_few = switches->len <= MOST_COMBINED;
  for (guint choice = 1; choice <= (is_few ? (1U << switches->len) - 1 : switches->len); choice++) {
    GPtrArray *macros = arena_list(arena);
    for (guint i = 0; i < switches->len; i++)
      if (is_few ? choice >> i & 1 : choice == i + 1)
        g_ptr_array_add(macros, switches->pdata[i]);
    g_ptr_array_add(choices, macros);
  }
  if (is_few)
    return choices;
  g_ptr_array_add(choices, (GPtrArray *)switches);
  EACH(const Recipe, recipe, recipes_for_root(arena, program, root->path))
    if (recipe_defines(arena, recipe)->len > 1)
      g_ptr_array_add(choices, recipe_defines(arena, recipe));
  return choices;
}

GPtrArray *variants_of(Program *program, const GPtrArray *roots) {
  Arena *arena = program_arena(program);
  GPtrArray *all = arena_list(arena);
  EACH(TdRoot, root, roots) {
    g_ptr_array_add(all, root);
    GPtrArray *outlines = arena_list(arena);
    EACH(const GPtrArray, macros, choices_of(program, root))
      g_ptr_array_add(outlines, td_outline_root(arena, program_snapshot(program),
                                                (TdRootSpec){root->path, root->folders, macros}));
    EACH(TdRoot, variant, td_project_bind(program_td(program), outlines))
      list_add_once(all, variant);
  }
  return all;
}
