#include "links/cache.h"

static void *link_cache_new(Arena *arena) {
  return ARENA_KEEP(arena, LinkCache, .homes = arena_table(arena), .columns = arena_table(arena),
                    .labels = arena_table(arena), .fragments = arena_table(arena),
                    .gathered = arena_table(arena), .embedded = arena_table(arena),
                    .calls = arena_string_table(arena));
}

LinkCache *link_cache(Program *program) { return program_extension(program, link_cache_new); }
