// libclang's facts come first. Where it has none (in a dependent template, a macro's body, an
// `#if 0`, code that an error made it drop, or a file that was not worth parsing), a name is
// matched against the declarations that its file can see.

#include "cxx/resolve.h"

#include "cxx/names.h"

#include <string.h>

typedef struct {
  Occurrence *occurrence;
  CxxDeclaration details;
  const CxxSighting *sighting; // NULL outside the tree, and where a macro spells the name.
  bool has_base, is_foreign;
} Declared;

typedef struct {
  Usage *usage;
  Snapshot *snapshot;
  CxxGraph *graph;
  const CxxEvidence *evidence;
  GHashTable *sighting_at, *declared_at;
  GPtrArray *declared;
  GPtrArray *shared;     // Those that are not local,
  GHashTable *locals_in; // and the others by path.
  const CxxSighting *viewer;
  GPtrArray *in_view; // What `viewer` can reach, as can most sightings of its file.
} Resolver;

bool cxx_looks_outward(const CxxSighting *sighting) {
  const char *path = sighting->place.source->path;
  return cxx_is_fragment(path) || (sighting->is_dependent && !cxx_is_source(path));
}

static const char *path_of(const Declared *declared) {
  return declared->details.place.source->path;
}

static Declared *declare(Resolver *resolver, CxxDeclaration details) {
  Declared *declared = g_hash_table_lookup(resolver->declared_at, &details.place);
  if (declared)
    return declared;
  Usage *usage = resolver->usage;
  declared = ARENA_NEW(usage->arena, Declared);
  *declared =
      (Declared){usage_add(usage, details.place, ROLE_DECLARATION), details,
                 g_hash_table_lookup(resolver->sighting_at, &details.place),
                 .is_foreign = !snapshot_has(resolver->snapshot, details.place.source->path)};
  *declared->occurrence = (Occurrence){details.place,
                                       ROLE_DECLARATION,
                                       .kind = details.kind,
                                       .scope = details.scope,
                                       .signature = details.signature,
                                       .is_local = details.is_local};
  g_hash_table_insert(resolver->declared_at, &declared->details.place, declared);
  g_ptr_array_add(resolver->declared, declared);
  g_ptr_array_add(details.is_local
                      ? table_list(usage->arena, resolver->locals_in, path_of(declared))
                      : resolver->shared,
                  declared);
  return declared;
}

static void add_candidate(Usage *usage, Occurrence *occurrence, const Declared *declared) {
  if (!occurrence->candidates)
    occurrence->candidates = arena_list(usage->arena);
  g_ptr_array_add(occurrence->candidates, declared->occurrence);
}

static void take_facts(Resolver *resolver) {
  Usage *usage = resolver->usage;
  EACH(const CxxFact, fact, resolver->evidence->facts)
    declare(resolver, fact->target);
  EACH(const CxxFact, fact, resolver->evidence->facts) {
    Declared *target = declare(resolver, fact->target);
    Declared *own = g_hash_table_lookup(resolver->declared_at, &fact->place);
    if (own) {
      usage_join(usage, own->occurrence, target->occurrence);
      own->has_base |= fact->relation == CXX_OVERRIDES;
    } else if (g_hash_table_contains(resolver->sighting_at, &fact->place)) {
      Occurrence *occurrence = usage_add(usage, fact->place, ROLE_UNCERTAIN);
      occurrence->reason = REASON(NAMES_SEVERAL);
      add_candidate(usage, occurrence, target);
    }
  }
}

// Files that share no header can still declare one function. Two definitions are two programs.
static void join_across_units(Resolver *resolver) {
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

static CxxFit fit_of(const CxxSighting *use, const Declared *declared) {
  const CxxDeclaration *details = &declared->details;
  if (!details->is_local || declared->details.kind == KIND_MACRO)
    return cxx_fit(use, details->kind, details->scope, details->home);
  const CxxSighting *own = declared->sighting;
  bool in_scope = own && own->place.source == use->place.source &&
                  own->place.offset < use->place.offset &&
                  (own->function ? own->function == use->function : use->is_dependent);
  bool has_form =
      !use->qualifier && use->is_member_access == (declared->details.kind == KIND_MEMBER);
  return in_scope && has_form ? CXX_FIT_EXACT : CXX_FIT_NONE;
}

// The declarations that a sighting's file could name. The list lasts until the next call.
static const GPtrArray *reachable_from(Resolver *resolver, const CxxSighting *use) {
  const char *path = use->place.source->path;
  bool looks_outward = cxx_looks_outward(use);
  const CxxSighting *last = resolver->viewer;
  if (last && last->place.source == use->place.source && cxx_looks_outward(last) == looks_outward)
    return resolver->in_view;
  resolver->viewer = use;
  g_ptr_array_set_size(resolver->in_view, 0);
  EACH(Declared, declared, resolver->shared)
    if (declared->is_foreign ? g_hash_table_contains(resolver->evidence->parsed, path)
                             : cxx_can_see(resolver->graph, path, path_of(declared), looks_outward))
      g_ptr_array_add(resolver->in_view, declared);
  EACH(Declared, declared, g_hash_table_lookup(resolver->locals_in, path))
    g_ptr_array_add(resolver->in_view, declared);
  return resolver->in_view;
}

static bool names_same_scope(const CxxSighting *sighting, const Declared *declared) {
  const char *home = declared->details.home;
  // A qualifier may lean on a `using namespace`.
  return sighting->qualifier ? !strcmp(cxx_scope_tail(home), cxx_scope_tail(sighting->home))
                             : home == sighting->home;
}

static bool is_redeclaration(Resolver *resolver, const CxxSighting *sighting,
                             const Declared *declared) {
  const char *path = sighting->place.source->path;
  bool is_macro = sighting->kind == KIND_MACRO;
  if (is_macro != (declared->details.kind == KIND_MACRO))
    return false;
  if (sighting->function)
    return declared->sighting && declared->sighting->block == sighting->block;
  if (sighting->in_macro && !is_macro)
    return !place_is(declared->details.place, resolver->usage->name) &&
           cxx_graph_sees(resolver->graph, path_of(declared), path);
  return names_same_scope(sighting, declared) &&
         (cxx_graph_sees(resolver->graph, path, path_of(declared)) ||
          ((is_macro || cxx_is_fragment(path)) && !cxx_is_source(path) && !declared->is_foreign &&
           cxx_graph_sees(resolver->graph, path_of(declared), path)));
}

static bool are_one_symbol(Usage *usage, const GPtrArray *declarations) {
  EACH(Occurrence, declaration, declarations)
    if (usage_leader(usage, declaration) != usage_leader(usage, declarations->pdata[0]))
      return false;
  return true;
}

static void infer_declaration(Resolver *resolver, const CxxSighting *sighting) {
  Usage *usage = resolver->usage;
  Declared *own = g_hash_table_lookup(resolver->declared_at, &sighting->place);
  bool is_macro = sighting->kind == KIND_MACRO;
  if (usage_at(usage, sighting->place) && !is_macro)
    return;
  Occurrence found = {sighting->place, ROLE_UNCERTAIN, .reason = REASON(REDECLARES_OVERLOAD)};
  const GPtrArray *locals = g_hash_table_lookup(resolver->locals_in, sighting->place.source->path);
  EACH(const Declared, declared, sighting->function ? locals : resolver->shared)
    if (declared != own && is_redeclaration(resolver, sighting, declared))
      add_candidate(usage, &found, declared);
  if (!is_macro && !are_one_symbol(usage, found.candidates)) {
    *usage_add(usage, sighting->place, ROLE_UNCERTAIN) = found;
    return;
  }
  own = declare(resolver, (CxxDeclaration){sighting->place, sighting->kind, sighting->scope,
                                           sighting->home, .is_local = sighting->function != 0});
  own->occurrence->inferred = !is_macro;
  EACH(Occurrence, declaration, found.candidates)
    usage_join(usage, own->occurrence, declaration);
}

static void infer_use(Resolver *resolver, const CxxSighting *use) {
  Usage *usage = resolver->usage;
  Occurrence *occurrence = usage_add(usage, use->place, ROLE_UNDECLARED);
  Occurrence doubtful = {0};
  const Declared *local = NULL;
  EACH(const Declared, declared, reachable_from(resolver, use)) {
    CxxFit fit = fit_of(use, declared);
    if (fit != CXX_FIT_NONE)
      add_candidate(usage, fit >= CXX_FIT_DEPENDENT ? occurrence : &doubtful, declared);
    if (fit >= CXX_FIT_DEPENDENT && declared->details.is_local && !use->is_member_access &&
        (!local || local->details.place.offset < declared->details.place.offset))
      local = declared;
  }
  // A local hides all else, unless its block may have ended.
  if (local && (local->sighting->block == use->block ||
                local->sighting->block == local->sighting->function)) {
    g_ptr_array_set_size(occurrence->candidates, 0);
    add_candidate(usage, occurrence, local);
  }
  if (occurrence->candidates) {
    occurrence->role = ROLE_UNCERTAIN;
    occurrence->inferred = true;
    occurrence->reason = REASON(SEVERAL_IN_REACH);
  } else {
    occurrence->candidates = doubtful.candidates;
    occurrence->reason = REASON(NONE_IN_REACH);
  }
}

// Tokens may stand in for a few gaps in a parse, but not for all of it.
static bool is_unread(const Resolver *resolver, Place place) {
  return g_hash_table_contains(resolver->evidence->failed, place.source->path) &&
         !g_hash_table_contains(resolver->evidence->parsed, place.source->path);
}

static void settle(const Resolver *resolver, Occurrence *occurrence) {
  Usage *usage = resolver->usage;
  if (occurrence->role == ROLE_UNCERTAIN && is_unread(resolver, occurrence->place)) {
    occurrence->role = ROLE_UNDECLARED;
    occurrence->reason = REASON(LIBCLANG_FAILS);
  }
  if (occurrence->role != ROLE_UNCERTAIN || !are_one_symbol(usage, occurrence->candidates))
    return;
  usage_join(usage, occurrence, occurrence->candidates->pdata[0]);
  occurrence->role = ROLE_USE;
  occurrence->candidates = NULL;
  occurrence->reason = occurrence->inferred ? REASON(ONLY_ONE_IN_REACH) : NULL;
}

static void add_caveats(Resolver *resolver, const Declared *declared) {
  Usage *usage = resolver->usage;
  if (declared->sighting && declared->sighting->overrides && !declared->has_base &&
      g_hash_table_contains(resolver->evidence->parsed, path_of(declared)))
    declared->occurrence->reason = REASON(UNSEEN_BASE);
  if (place_is(declared->details.place, usage->name))
    return;
  EACH(const Declared, other, resolver->declared)
    if (other->sighting && other->sighting->in_macro &&
        usage_leader(usage, other->occurrence) == usage_leader(usage, declared->occurrence))
      return;
  declared->occurrence->obstacle = REASON(PASTED_DECLARATION);
}

static bool share_scope(Resolver *resolver, const Declared *a, const Declared *b) {
  if (a->details.is_local || b->details.is_local)
    return a->sighting && b->sighting && path_of(a) == path_of(b) && a->sighting->function &&
           a->sighting->block == b->sighting->block;
  if (a->details.home != b->details.home && a->details.kind != KIND_MACRO &&
      b->details.kind != KIND_MACRO)
    return false;
  return (a->details.is_external && a->details.signature == b->details.signature) ||
         a->is_foreign || b->is_foreign ||
         cxx_graph_meeting(resolver->graph, path_of(a), path_of(b));
}

static void find_clashes(Resolver *resolver) {
  const GPtrArray *all = resolver->declared;
  for (guint i = 0; i < all->len; i++)
    for (guint j = i + 1; j < all->len; j++) {
      const Declared *a = all->pdata[i];
      const Declared *b = all->pdata[j];
      if (a->occurrence->symbol != b->occurrence->symbol && (a->sighting || b->sighting) &&
          share_scope(resolver, a, b))
        usage_add_clash(resolver->usage, a->details.place, b->details.place, REASON(SAME_SCOPE));
    }
}

Usage *cxx_resolve(Arena *arena, Snapshot *snapshot, CxxGraph *graph, const CxxEvidence *evidence,
                   bool with_clashes) {
  Usage *usage = usage_new(arena, evidence->name, LANGUAGE_CXX);
  Resolver resolver = {.usage = usage,
                       .snapshot = snapshot,
                       .graph = graph,
                       .evidence = evidence,
                       .sighting_at = place_table(arena),
                       .declared_at = place_table(arena),
                       .declared = arena_list(arena),
                       .shared = arena_list(arena),
                       .locals_in = arena_table(arena),
                       .in_view = arena_list(arena)};
  EACH(CxxSighting, sighting, evidence->sightings)
    g_hash_table_insert(resolver.sighting_at, &sighting->place, sighting);
  take_facts(&resolver);
  join_across_units(&resolver);

  // Headers first, so that a definition finds its declaration.
  for (int sources = 0; sources <= 1; sources++)
    EACH(const CxxSighting, sighting, evidence->sightings)
      if (sighting->kind && cxx_is_source(sighting->place.source->path) == sources)
        infer_declaration(&resolver, sighting);
  EACH(const CxxSighting, sighting, evidence->sightings)
    if (sighting->role != ROLE_UNDECLARED)
      usage_add(usage, sighting->place, sighting->role);
    else if (!usage_at(usage, sighting->place))
      infer_use(&resolver, sighting);

  EACH(Occurrence, occurrence, usage->occurrences)
    settle(&resolver, occurrence);
  EACH(const Declared, declared, resolver.declared)
    add_caveats(&resolver, declared);
  usage_finish(usage);
  if (with_clashes)
    find_clashes(&resolver);
  return usage;
}
