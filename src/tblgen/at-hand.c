#include "tblgen/at-hand.h"

#include "base/parallel.h"

struct Generators {
  Arena *arena;
  Program *program;
  GHashTable *by_program; // NULL where none is at hand.
  GPtrArray *performances;
};

typedef struct {
  Generator *generator;
  Run *run;
} Performance;

Generators *generators_new(Arena *arena, Program *program) {
  return ARENA_KEEP(arena, Generators, arena, program, arena_table(arena), arena_list(arena));
}

static Generator *generator_for(Generators *generators, const Recipe *recipe) {
  Arena *arena = generators->arena;
  if (!g_hash_table_contains(generators->by_program, recipe->program)) {
    const Settings *settings = program_settings(generators->program);
    const Tblgen *tblgen =
        tblgen_at_hand(arena, program_snapshot(generators->program), settings, recipe->program);
    g_hash_table_insert(
        generators->by_program, (char *)recipe->program,
        tblgen ? generator_open(arena, tblgen, settings->timeout, diagnostics_new(arena)) : NULL);
  }
  return g_hash_table_lookup(generators->by_program, recipe->program);
}

bool generators_have(Generators *generators, const Recipe *recipe) {
  return generator_for(generators, recipe);
}

const Run *generators_plan(Generators *generators, const TdRootOutline *root, const Recipe *recipe,
                           bool *is_new) {
  Generator *generator = generator_for(generators, recipe);
  bool is_first = false;
  Run *run = generator ? generator_plan(generator, root, recipe, &is_first) : NULL;
  if (is_first)
    g_ptr_array_add(generators->performances,
                    ARENA_KEEP(generators->arena, Performance, generator, run));
  if (is_new)
    *is_new = is_first;
  return run;
}

static void perform(void *item, void *unused) {
  (void)unused;
  generator_perform(((Performance *)item)->generator, ((Performance *)item)->run);
}

void generators_perform(Generators *generators) {
  if (g_hash_table_size(generators->by_program) == 0)
    return;
  child_hold_interrupts();
  parallel_each("Running tblgen", generators->performances, perform, NULL);
  GHashTableIter each;
  g_hash_table_iter_init(&each, generators->by_program);
  for (void *generator; g_hash_table_iter_next(&each, NULL, &generator);)
    if (generator)
      generator_close(generator);
  child_release_interrupts();
}
