#include "refactor/select/embedded.h"

void embedded_prepare(Program *program, const GPtrArray *groups) {
  GPtrArray *names = arena_list(program_arena(program));
  GPtrArray *roots = arena_list(program_arena(program));
  EACH(const SymbolGroup, group, groups)
    EACH(const Symbol, symbol, group_symbols(program, group))
      if (embedded_can_name(symbol)) {
        list_add_once(names, group->name);
        embedded_add_roots(program, symbol_declaration(symbol)->place.source->path, roots);
      }
  if (names->len)
    fragments_gather(program, names, roots);
}

bool embedded_may_name(Program *program, const Binding *binding, const SymbolGroup *group) {
  EACH(const Place, declaration, binding->declarations)
    if (group_anchor_for(program, group, *declaration))
      return true;
  return false;
}

static void add_anchor(Arena *arena, Link *link, Place place, const Fragment *fragment) {
  g_ptr_array_add(link->anchors, ARENA_KEEP(arena, Anchor, place,
                                            link->anchors->len ? REASON(SAME_STRING)
                                                               : embedded_reason(arena, fragment),
                                            embedded_link_id(fragment)));
}

// A string in a shared file does not tie together the symbols of several targets.
static void settle(Program *program, EmbeddedWord *embedded, const SymbolGroup *group) {
  Arena *arena = program_arena(program);
  Link *link = ARENA_KEEP(arena, Link, .anchors = arena_list(arena));
  add_anchor(arena, link, embedded->first->place, embedded->first);
  const Binding *first = embedded->bindings->pdata[0];
  bool is_linked = !embedded->first->is_assembled;
  for (guint i = 0; i < embedded->bindings->len; i++) {
    const Fragment *fragment = embedded->fragments->pdata[i];
    Binding *binding = embedded->bindings->pdata[i];
    if (!binding->is_certain && embedded_may_name(program, binding, group))
      embedded_settle(program, fragment, binding);
    const LinkHome *home = ((const Fragment *)embedded->fragments->pdata[0])->home;
    bool is_apart = fragment->home && home && fragment->home->folder != home->folder;
    is_linked &= binding->is_certain && (!is_apart || (embedded_may_name(program, binding, group) &&
                                                       embedded_may_name(program, first, group)));
    EACH(const Place, declaration, binding->declarations)
      add_anchor(arena, link, *declaration, fragment);
  }
  embedded->is_settled = true;
  embedded->link = is_linked ? link : NULL;
}

bool embedded_follow(Program *program, SymbolGroup *group) {
  if (!group->in_symbols || !group_has_language(group, LANGUAGE_CXX))
    return false;
  GPtrArray *links = arena_list(program_arena(program));
  EACH(EmbeddedWord, embedded, embedded_words(program, group->name)) {
    EACH(const Binding, binding, embedded->bindings)
      if (!embedded->is_settled && embedded_may_name(program, binding, group))
        settle(program, embedded, group);
    if (embedded->link)
      g_ptr_array_add(links, embedded->link);
  }
  return group_follow(program, group, links);
}
