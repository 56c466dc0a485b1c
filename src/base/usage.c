#include "base/usage.h"

Usage *usage_new(Arena *arena, const char *name, Language language) {
  Usage *usage = ARENA_NEW(arena, Usage);
  *usage = (Usage){.arena = arena,
                   .name = name,
                   .language = language,
                   .occurrences = arena_list(arena),
                   .symbols = arena_list(arena),
                   .clashes = arena_list(arena),
                   .by_place = place_table(arena),
                   .joined = arena_table(arena)};
  return usage;
}

Occurrence *usage_at(const Usage *usage, Place place) {
  return g_hash_table_lookup(usage->by_place, &place);
}

Symbol *usage_symbol_at(const Usage *usage, Place place) {
  const Occurrence *occurrence = usage_at(usage, place);
  return occurrence ? occurrence->symbol : NULL;
}

Occurrence *usage_add(Usage *usage, Place place, Role role) {
  Occurrence *occurrence = usage_at(usage, place);
  if (occurrence)
    return occurrence;
  occurrence = ARENA_NEW(usage->arena, Occurrence);
  *occurrence = (Occurrence){.place = place, .role = role};
  g_ptr_array_add(usage->occurrences, occurrence);
  g_hash_table_insert(usage->by_place, &occurrence->place, occurrence);
  return occurrence;
}

Occurrence *usage_leader(Usage *usage, Occurrence *occurrence) {
  Occurrence *leader = occurrence;
  for (Occurrence *next; (next = g_hash_table_lookup(usage->joined, leader));)
    leader = next;
  if (leader != occurrence)
    g_hash_table_insert(usage->joined, occurrence, leader);
  return leader;
}

void usage_join(Usage *usage, Occurrence *a, Occurrence *b) {
  a = usage_leader(usage, a);
  b = usage_leader(usage, b);
  if (a != b)
    g_hash_table_insert(usage->joined, a, b);
}

void usage_add_clash(Usage *usage, Place first, Place second, const Reason *reason) {
  Clash *clash = ARENA_NEW(usage->arena, Clash);
  *clash = (Clash){first, second, reason};
  g_ptr_array_add(usage->clashes, clash);
}

static int compare_occurrences(const void *a, const void *b) {
  return place_compare((*(Occurrence *const *)a)->place, (*(Occurrence *const *)b)->place);
}

static void add_to_symbol(Usage *usage, Occurrence *occurrence) {
  Occurrence *leader = usage_leader(usage, occurrence);
  if (!leader->symbol) {
    leader->symbol = ARENA_NEW(usage->arena, Symbol);
    *leader->symbol =
        (Symbol){usage->name, usage->language, arena_list(usage->arena), arena_list(usage->arena)};
    g_ptr_array_add(usage->symbols, leader->symbol);
  }
  occurrence->symbol = leader->symbol;
  g_ptr_array_add(occurrence->symbol->occurrences, occurrence);
  if (occurrence->role == ROLE_DECLARATION)
    g_ptr_array_add(occurrence->symbol->declarations, occurrence);
}

void usage_finish(Usage *usage) {
  g_ptr_array_sort(usage->occurrences, compare_occurrences);
  EACH(Occurrence, occurrence, usage->occurrences)
    if (occurrence->role == ROLE_DECLARATION || occurrence->role == ROLE_USE)
      add_to_symbol(usage, occurrence);
  EACH(Occurrence, occurrence, usage->occurrences) {
    if (!occurrence->candidates)
      continue;
    GPtrArray *symbols = arena_list(usage->arena);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    EACH(Occurrence, declaration, occurrence->candidates)
      if (g_hash_table_add(seen, declaration->symbol))
        g_ptr_array_add(symbols, declaration->symbol);
    occurrence->candidates = symbols;
  }
}
