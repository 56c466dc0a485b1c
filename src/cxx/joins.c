// One symbol may be declared in places that libclang never reads together.
//   #ifdef WIDE
//   long count();  // One symbol
//   #else
//   int count();   // with this.
//   #endif

#include "cxx/resolver.h"

bool are_one_symbol(Usage *usage, const GPtrArray *declarations) {
  EACH(Occurrence, declaration, declarations)
    if (usage_leader(usage, declaration) != usage_leader(usage, declarations->pdata[0]))
      return false;
  return true;
}

// Files that share no header can still declare one function. Two definitions are two programs.
void resolver_join_across_units(Resolver *resolver) {
  Usage *usage = resolver->usage;
  GHashTable *groups = arena_table(usage->arena);
  EACH(Declared, declared, resolver->declared)
    if (declared->details.is_external)
      g_ptr_array_add(table_list(usage->arena, groups, declared->details.signature), declared);
  EACH(Declared, first, resolver->declared) {
    const GPtrArray *group = g_hash_table_lookup(groups, first->details.signature);
    if (!group || group->pdata[0] != first)
      continue;
    GPtrArray *defined = arena_list(usage->arena);
    EACH(Declared, declared, group)
      if (declared->details.is_definition)
        list_add_once(defined, usage_leader(usage, declared->occurrence));
    EACH(Declared, declared, defined->len <= 1 ? group : NULL)
      usage_join(usage, first->occurrence, declared->occurrence);
  }
}

static bool are_in_two_arms(const Declared *a, const Declared *b) {
  return a->sighting && b->sighting && a->sighting->arm != b->sighting->arm &&
         a->details.signature && b->details.signature;
}

static bool are_twins(const Declared *a, const Declared *b) {
  if (a->details.is_local || b->details.is_local)
    return a->sighting->function && a->sighting->block == b->sighting->block;
  return a->details.signature == b->details.signature && *a->details.signature;
}

static bool are_alternatives(const Declared *a, const Declared *b) {
  return a->sighting->condition == b->sighting->condition && !a->details.is_local &&
         !b->details.is_local && a->details.home == b->details.home;
}

// Overloads pair off by their parameters. What is left in one arm stands for what is left in
// another.
static void join_in_file(Usage *usage, const GPtrArray *in_file) {
  g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
  EACH(Declared, a, in_file)
    EACH(const Declared, b, in_file)
      if (are_in_two_arms(a, b) && are_twins(a, b)) {
        usage_join(usage, a->occurrence, b->occurrence);
        if (a->sighting->condition == b->sighting->condition)
          g_hash_table_add(paired, a);
      }
  EACH(const Declared, a, in_file)
    EACH(const Declared, b, g_hash_table_contains(paired, a) ? NULL : in_file)
      if (are_in_two_arms(a, b) && are_alternatives(a, b) && !g_hash_table_contains(paired, b))
        usage_join(usage, a->occurrence, b->occurrence);
}

void resolver_join_across_arms(Resolver *resolver) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *by_path = arena_table(scratch);
  EACH(Declared, declared, resolver->declared)
    if (declared->sighting)
      g_ptr_array_add(table_list(scratch, by_path, path_of(declared)), declared);
  EACH(const char, path, table_keys(scratch, by_path))
    join_in_file(resolver->usage, g_hash_table_lookup(by_path, path));
}

static bool are_apart(Usage *usage, const Declared *a, const Declared *b) {
  return usage_leader(usage, a->occurrence) != usage_leader(usage, b->occurrence);
}

const Declared *resolver_possible_base(Resolver *resolver, const Declared *method) {
  EACH(const Declared, other, method->has_open_base ? resolver->shared : NULL)
    if (other->details.is_virtual && other->details.arity == method->details.arity &&
        !other->is_foreign && are_apart(resolver->usage, method, other) &&
        cxx_graph_meeting(resolver->graph, path_of(method), path_of(other)))
      return other;
  return NULL;
}

// A method that says `override` has a base, and the tree may offer only one.
void resolver_join_across_open_bases(Resolver *resolver) {
  Usage *usage = resolver->usage;
  EACH(Declared, method, resolver->shared) {
    const Declared *base = method->sighting && method->sighting->overrides && !method->has_base
                               ? resolver_possible_base(resolver, method)
                               : NULL;
    EACH(const Declared, other, resolver->shared)
      if (base && (other->details.is_virtual || other->occurrence->inferred) &&
          !other->has_open_base && are_apart(usage, base, other))
        base = NULL;
    if (base) {
      usage_join(usage, method->occurrence, base->occurrence);
      method->has_base = true;
    }
  }
}
