#include "refactor/target.h"

#include "links/columns.h"
#include "links/references.h"

const Anchor *target_anchor_for(Program *program, const Target *target, Place place) {
  const Anchor *own = g_hash_table_lookup(target->anchor_at, &place);
  const Usage *usage = NULL;
  EACH(const Anchor, anchor, own ? NULL : target->in_symbols) {
    if (place_is_tablegen(anchor->place) != place_is_tablegen(place))
      continue;
    usage = usage ? usage : program_usage_at(program, target->name, place);
    const Symbol *symbol = usage_symbol_at(usage, place);
    if (symbol && symbol == usage_symbol_at(usage, anchor->place))
      return anchor;
  }
  return own;
}

void target_add(Program *program, Target *target, Anchor anchor) {
  Anchor *kept = ARENA_NEW(program->arena, Anchor);
  *kept = anchor;
  g_ptr_array_add(target->anchors, kept);
  g_hash_table_insert(target->anchor_at, &kept->place, kept);
  if (target->in_symbols &&
      (!place_is_tablegen(anchor.place) ||
       usage_symbol_at(program_usage(program, target->name, LANGUAGE_TABLEGEN), anchor.place)))
    g_ptr_array_add(target->in_symbols, kept);
}

static bool touches(Program *program, const Target *target, const Link *link) {
  EACH(const Anchor, anchor, link->anchors)
    if (target_anchor_for(program, target, anchor->place))
      return true;
  return false;
}

bool target_follow(Program *program, Target *target, const GPtrArray *links) {
  guint count = target->links->len;
  for (guint known = G_MAXUINT; known != target->links->len;) {
    known = target->links->len;
    EACH(const Link, link, links) {
      if (g_ptr_array_find(target->links, link, NULL) || !touches(program, target, link))
        continue;
      g_ptr_array_add(target->links, (Link *)link);
      EACH(const Anchor, anchor, link->anchors)
        if (!target_anchor_for(program, target, anchor->place))
          target_add(program, target, *anchor);
    }
  }
  return target->links->len > count;
}

Target *target_of_places(Program *program, const char *name) {
  Arena *arena = program->arena;
  Target *target = ARENA_NEW(arena, Target);
  *target = (Target){intern_string(name), arena_list(arena), place_table(arena),
                     .links = arena_list(arena)};
  return target;
}

Target *target_new(Program *program, const char *name, Anchor anchor) {
  Target *target = target_of_places(program, name);
  target->in_symbols = arena_list(program->arena);
  target_add(program, target, anchor);
  target_follow(program, target, links_of(program, name));
  return target;
}

GPtrArray *target_symbols(Program *program, const Target *target) {
  GPtrArray *symbols = arena_list(program->arena);
  EACH(const Anchor, anchor, target->in_symbols) {
    Symbol *symbol =
        usage_symbol_at(program_usage_at(program, target->name, anchor->place), anchor->place);
    if (symbol)
      list_add_once(symbols, symbol);
  }
  return symbols;
}

bool target_has_language(const Target *target, Language language) {
  EACH(const Anchor, anchor, target->anchors)
    if (language_of(anchor->place.source->path) == language)
      return true;
  return false;
}

void targets_complete(Program *program, const GPtrArray *targets) {
  for (bool is_growing = true; is_growing;) {
    is_growing = false;
    references_prepare(program, targets);
    // Asking for a usage runs the queue, so all questions come before all requests.
    GPtrArray *symbols = arena_list(program->arena);
    EACH(Target, target, targets) {
      is_growing |=
          target->in_symbols && target_follow(program, target, links_of(program, target->name));
      is_growing |= references_follow(program, target);
      g_ptr_array_extend(symbols, target_symbols(program, target), NULL, NULL);
    }
    EACH(const Symbol, symbol, symbols)
      if (symbol->language == LANGUAGE_CXX)
        is_growing |= cxx_index_want_users(program->cxx, symbol->name, symbol);
  }
}
