// Two symbols that must not have one name, even if each use would keep its meaning.
//   struct Base { void draw(); };
//   struct Box : Base { int draw; };  // Hides the method from all who hold a Box.

#include "cxx/resolver.h"

#include <string.h>

static bool can_meet(const Resolver *resolver, const char *path, const Declared *other) {
  return other->is_foreign || cxx_graph_meeting(resolver->graph, path, path_of(other));
}

static bool share_scope(const Resolver *resolver, const Declared *a, const Declared *b) {
  bool has_macro = a->details.kind == KIND_MACRO || b->details.kind == KIND_MACRO;
  if (a->details.is_local || b->details.is_local) {
    const Declared *local = a->details.is_local ? a : b;
    if (has_macro)
      return !cxx_is_source(path_of(local)) &&
             can_meet(resolver, path_of(local), local == a ? b : a);
    return a->sighting && b->sighting && path_of(a) == path_of(b) && a->sighting->function &&
           a->sighting->block == b->sighting->block;
  }
  if (a->details.home != b->details.home && !has_macro)
    return false;
  return (a->details.is_external && a->details.signature == b->details.signature) ||
         a->is_foreign || can_meet(resolver, path_of(a), b);
}

static void add_clash(const Resolver *resolver, const Declared *a, const Declared *b,
                      const Reason *reason) {
  if (a && b && a->occurrence->symbol != b->occurrence->symbol)
    usage_add_clash(resolver->usage, a->details.place, b->details.place, reason);
}

// A using-declaration brings its symbol into a second scope.
static void find_imported(const Resolver *resolver, const CxxSighting *using) {
  const Symbol *symbol = usage_symbol_at(resolver->usage, using->place);
  const Declared *imported =
      symbol ? g_hash_table_lookup(resolver->declared_at, &symbol_declaration(symbol)->place)
             : NULL;
  EACH(const Declared, other, imported ? resolver->declared : NULL)
    if (other->details.home == using->home && other->details.is_local == (using->function != 0) &&
        can_meet(resolver, using->place.source->path, other))
      add_clash(resolver, imported, other, REASON(SAME_SCOPE_BY_USING));
}

// Within a class, its own name is that of its constructors.
static bool is_member_of(const Declared *member, const Declared *class, const char *name) {
  g_autofree char *scope =
      g_strconcat(class->details.scope, *class->details.scope ? "::" : "", name, NULL);
  return class->details.kind == KIND_TYPE && !strcmp(member->details.home, scope) &&
         member->details.kind != KIND_ENUMERATOR && !member->details.is_local &&
         path_of(member) == path_of(class);
}

static void find_reserved(const Resolver *resolver, const CxxFact *fact) {
  EACH(const Declared, other, resolver->declared)
    if (place_holds(fact->place, other->details.place))
      add_clash(resolver, g_hash_table_lookup(resolver->declared_at, &fact->target.place), other,
                REASON(HIDES_TEMPLATE_PARAMETER));
}

void resolver_find_clashes(Resolver *resolver) {
  const GPtrArray *all = resolver->declared;
  for (guint i = 0; i < all->len; i++) {
    const Declared *a = all->pdata[i];
    for (guint j = i + 1; j < all->len; j++) {
      const Declared *b = all->pdata[j];
      if (a->occurrence->symbol != b->occurrence->symbol && (!a->is_foreign || !b->is_foreign) &&
          share_scope(resolver, a, b))
        add_clash(resolver, a, b, REASON(SAME_SCOPE));
      if (is_member_of(a, b, resolver->usage->name) || is_member_of(b, a, resolver->usage->name))
        add_clash(resolver, a, b, REASON(NAMED_AS_ITS_CLASS));
    }
    add_clash(resolver, a, resolver_possible_base(resolver, a), REASON(MAY_COME_TO_OVERRIDE));
  }
  EACH(const CxxFact, fact, resolver->evidence->facts)
    if (fact->relation == CXX_RESERVES)
      find_reserved(resolver, fact);
    else if (fact->relation == CXX_HIDES)
      add_clash(resolver, g_hash_table_lookup(resolver->declared_at, &fact->place),
                g_hash_table_lookup(resolver->declared_at, &fact->target.place),
                REASON(HIDES_INHERITED));
  EACH(const CxxSighting, sighting, resolver->evidence->sightings)
    if (sighting->is_using)
      find_imported(resolver, sighting);
}
