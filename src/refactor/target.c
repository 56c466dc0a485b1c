#include "refactor/target.h"

const Anchor *target_anchor_for(Program *program, const Target *target, Place place) {
  const Usage *usage = NULL;
  EACH(const Anchor, anchor, target->anchors) {
    if (place_compare(anchor->place, place) == 0)
      return anchor;
    if (target->is_only_anchors || (language_of(anchor->place.source->path) == LANGUAGE_TABLEGEN) !=
                                       (language_of(place.source->path) == LANGUAGE_TABLEGEN))
      continue;
    usage = usage ? usage : program_usage_at(program, target->name, place);
    const Symbol *symbol = usage_symbol_at(usage, place);
    if (symbol && symbol == usage_symbol_at(usage, anchor->place))
      return anchor;
  }
  return NULL;
}

static bool touches(Program *program, const Target *target, const Link *link) {
  EACH(const Anchor, anchor, link->anchors)
    if (target_anchor_for(program, target, anchor->place))
      return true;
  return false;
}

static bool follow_links(Program *program, Target *target) {
  guint count = target->links->len;
  for (guint known = G_MAXUINT; known != target->links->len;) {
    known = target->links->len;
    EACH(const Link, link, links_of(program, target->name)) {
      if (g_ptr_array_find(target->links, link, NULL) || !touches(program, target, link))
        continue;
      g_ptr_array_add(target->links, (Link *)link);
      EACH(Anchor, anchor, link->anchors)
        if (!target_anchor_for(program, target, anchor->place))
          g_ptr_array_add(target->anchors, anchor);
    }
  }
  return target->links->len > count;
}

Target *target_new(Program *program, const char *name, Anchor anchor) {
  Arena *arena = program->arena;
  Target *target = ARENA_NEW(arena, Target);
  *target = (Target){intern_string(name), arena_list(arena), arena_list(arena)};
  Anchor *first = ARENA_NEW(arena, Anchor);
  *first = anchor;
  g_ptr_array_add(target->anchors, first);
  follow_links(program, target);
  return target;
}

GPtrArray *target_symbols(Program *program, const Target *target) {
  GPtrArray *symbols = arena_list(program->arena);
  EACH(const Anchor, anchor, target->anchors) {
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
    // Asking for a usage runs the queue, so all questions come before all requests.
    GPtrArray *symbols = arena_list(program->arena);
    EACH(Target, target, targets) {
      is_growing |= follow_links(program, target);
      g_ptr_array_extend(symbols, target_symbols(program, target), NULL, NULL);
    }
    EACH(const Symbol, symbol, symbols)
      if (symbol->language == LANGUAGE_CXX)
        is_growing |= cxx_index_want_users(program->cxx, symbol->name, symbol);
  }
}
