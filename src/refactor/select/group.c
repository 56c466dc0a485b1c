#include "refactor/select/group.h"

#include "links/columns.h"
#include "links/labels.h"
#include "refactor/select/embedded.h"
#include "td-sema/dialect.h"

#include <string.h>

const Anchor *group_anchor_for(Program *program, const SymbolGroup *group, Place place) {
  const Anchor *own = g_hash_table_lookup(group->anchor_at, &place);
  const Usage *usage = NULL;
  EACH(const Anchor, anchor, own ? NULL : group->in_symbols) {
    if (place_is_tablegen(anchor->place) != place_is_tablegen(place))
      continue;
    usage = usage ? usage : program_usage_at(program, group->name, place);
    const Symbol *symbol = usage_symbol_at(usage, place);
    if (symbol && symbol == usage_symbol_at(usage, anchor->place))
      return anchor;
  }
  return own;
}

void group_add(Program *program, SymbolGroup *group, Anchor anchor) {
  Anchor *kept = arena_copy(program_arena(program), &anchor, sizeof anchor);
  g_ptr_array_add(group->anchors, kept);
  g_hash_table_insert(group->anchor_at, &kept->place, kept);
  if (group->in_symbols &&
      (!place_is_tablegen(anchor.place) ||
       usage_symbol_at(program_usage(program, group->name, LANGUAGE_TABLEGEN), anchor.place)))
    g_ptr_array_add(group->in_symbols, kept);
}

static bool touches(Program *program, const SymbolGroup *group, const Link *link) {
  EACH(const Anchor, anchor, link->anchors)
    if (group_anchor_for(program, group, anchor->place))
      return true;
  return false;
}

bool group_follow(Program *program, SymbolGroup *group, const GPtrArray *links) {
  guint count = group->links->len;
  for (guint known = G_MAXUINT; known != group->links->len;) {
    known = group->links->len;
    EACH(const Link, link, links) {
      if (g_ptr_array_find(group->links, link, NULL) || !touches(program, group, link))
        continue;
      g_ptr_array_add(group->links, (Link *)link);
      EACH(const Anchor, anchor, link->anchors)
        if (!group_anchor_for(program, group, anchor->place))
          group_add(program, group, *anchor);
    }
  }
  return group->links->len > count;
}

SymbolGroup *group_of_places(Program *program, const char *name) {
  Arena *arena = program_arena(program);
  return ARENA_KEEP(arena, SymbolGroup, intern_string(name), arena_list(arena), place_table(arena),
                    .links = arena_list(arena));
}

SymbolGroup *group_new(Program *program, const char *name, Anchor anchor) {
  SymbolGroup *group = group_of_places(program, name);
  group->in_symbols = arena_list(program_arena(program));
  group_add(program, group, anchor);
  group_follow(program, group, links_of(program, name));
  return group;
}

SymbolGroup *group_copy(Program *program, const SymbolGroup *model) {
  Arena *arena = program_arena(program);
  SymbolGroup *group = arena_copy(arena, model, sizeof *model);
  group->anchors = arena_list(arena);
  group->anchor_at = place_table(arena);
  group->in_symbols = model->in_symbols ? arena_list(arena) : NULL;
  group->links = arena_list(arena);
  g_ptr_array_extend(group->links, model->links, NULL, NULL);
  EACH(const Anchor, anchor, model->anchors)
    group_add(program, group, *anchor);
  return group;
}

bool group_follow_operands(Program *program, SymbolGroup *group) {
  if (group->has_labels || !group_has_language(group, LANGUAGE_TABLEGEN))
    return true;
  GPtrArray *sources = arena_list(program_arena(program));
  EACH(const Occurrence, label, program_usage(program, group->name, LANGUAGE_TABLEGEN)->occurrences)
    EACH(const Symbol, field, label->candidates)
      if (label->role == ROLE_LABEL && symbol_declaration(field)->kind == KIND_FIELD &&
          group_anchor_for(program, group, symbol_declaration(field)->place))
        list_add_once(sources, label->place.source);
  if (sources->len == 0)
    return true;
  const GPtrArray *links = labels_links(program, group->name, sources);
  if (program_dialect(program) < TD_DIALECT_OPERANDS_BY_NAME)
    return !group_follow(program, group_new(program, group->name, (Anchor){group_place(group)}),
                         links);
  group->has_labels = group_follow(program, group, links);
  return true;
}

GPtrArray *group_symbols(Program *program, const SymbolGroup *group) {
  GPtrArray *symbols = arena_list(program_arena(program));
  EACH(const Anchor, anchor, group->in_symbols) {
    Symbol *symbol =
        usage_symbol_at(program_usage_at(program, group->name, anchor->place), anchor->place);
    if (symbol)
      list_add_once(symbols, symbol);
  }
  return symbols;
}

bool group_has_language(const SymbolGroup *group, Language language) {
  EACH(const Anchor, anchor, group->anchors)
    if (language_of(anchor->place.source->path) == language)
      return true;
  return false;
}

bool group_names_records(Program *program, const SymbolGroup *group) {
  EACH(const Symbol, symbol, group_symbols(program, group))
    if (symbol_declaration(symbol)->kind == KIND_DEF ||
        symbol_declaration(symbol)->kind == KIND_DEFM)
      return true;
  return group->is_name_piece;
}

void groups_complete(Program *program, const GPtrArray *groups) {
  for (bool is_growing = true; is_growing;) {
    is_growing = false;
    embedded_prepare(program, groups);
    // Asking for a usage runs the queue, so all questions come before all requests.
    GPtrArray *symbols = arena_list(program_arena(program));
    EACH(SymbolGroup, group, groups) {
      is_growing |=
          group->in_symbols && group_follow(program, group, links_of(program, group->name));
      is_growing |= embedded_follow(program, group);
      g_ptr_array_extend(symbols, group_symbols(program, group), NULL, NULL);
    }
    EACH(const Symbol, symbol, symbols)
      if (symbol->language == LANGUAGE_CXX)
        is_growing |= cxx_index_want_users(program_cxx(program), symbol->name, symbol);
    EACH(const Symbol, symbol, is_growing ? NULL : symbols)
      if (symbol->language == LANGUAGE_CXX)
        is_growing |= cxx_index_want_doubts(program_cxx(program), symbol);
  }
}
