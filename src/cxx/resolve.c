// libclang's facts come first. Where it has none (in a dependent template, a macro's body, an
// `#if 0`, code that an error made it drop, or a file that was not worth parsing), a name is
// matched against the declarations that its file can see.

#include "cxx/names.h"
#include "cxx/resolver.h"

#include <string.h>

bool cxx_looks_outward(const CxxSighting *sighting) {
  const char *path = sighting->place.source->path;
  return cxx_is_fragment(path) || (sighting->is_dependent && !cxx_is_source(path));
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

static void add_meaning(Resolver *resolver, Place use, const Declared *declared) {
  Occurrence *occurrence = usage_add(resolver->usage, use, ROLE_UNCERTAIN);
  if (occurrence->role != ROLE_UNCERTAIN)
    return;
  occurrence->reason = REASON(NAMES_SEVERAL);
  add_candidate(resolver->usage, occurrence, declared);
}

// The word in a macro's body is a declaration too. Any includer of a header may call its macro.
static void declare_in_macro(Resolver *resolver, const CxxFact *fact) {
  CxxDeclaration details = fact->target;
  details.place = fact->place;
  details.is_local &= cxx_is_source(fact->place.source->path);
  declare(resolver, details);
}

static void take_fact(Resolver *resolver, const CxxFact *fact) {
  const Declared *target = declare(resolver, fact->target);
  Declared *own = g_hash_table_lookup(resolver->declared_at, &fact->place);
  if (own) {
    usage_join(resolver->usage, own->occurrence, target->occurrence);
    own->has_base |= fact->relation == CXX_OVERRIDES;
    own->has_open_base |= fact->relation == CXX_MAY_OVERRIDE;
  } else if (g_hash_table_contains(resolver->sighting_at, &fact->place)) {
    add_meaning(resolver, fact->place, target);
  }
}

static void take_facts(Resolver *resolver) {
  EACH(const CxxFact, fact, resolver->evidence->facts) {
    declare(resolver, fact->target);
    if (fact->relation == CXX_SPELLS && g_hash_table_contains(resolver->sighting_at, &fact->place))
      declare_in_macro(resolver, fact);
  }
  EACH(const CxxFact, fact, resolver->evidence->facts)
    if (fact->relation != CXX_HIDES && fact->relation != CXX_RESERVES &&
        fact->relation != CXX_LOOKS_UP)
      take_fact(resolver, fact);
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

// The namespaces of a dependent call's arguments are searched where its template is instantiated.
static void take_late_functions(Resolver *resolver, const CxxSighting *use) {
  bool is_call = place_text(use->place)[use->place.length] == '(';
  EACH(const Declared, declared, is_call && !use->qualifier ? reachable_from(resolver, use) : NULL)
    if (declared->details.kind == KIND_FUNCTION && !declared->is_foreign)
      add_meaning(resolver, use->place, declared);
}

// A class's specializations share its scope, and any of them may be the one.
static void take_lookups(Resolver *resolver) {
  EACH(const CxxFact, fact, resolver->evidence->facts) {
    const CxxSighting *use = g_hash_table_lookup(resolver->sighting_at, &fact->place);
    if (fact->relation == CXX_MAY_CALL && use)
      take_late_functions(resolver, use);
    if (fact->relation != CXX_LOOKS_UP || !use || use->kind)
      continue;
    add_meaning(resolver, use->place, declare(resolver, fact->target));
    EACH(const Declared, declared, reachable_from(resolver, use))
      if (declared->details.scope == fact->target.scope && !declared->details.is_local)
        add_meaning(resolver, use->place, declared);
  }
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

// A header's template or macro may be meant for a class that nothing in the tree gives it yet.
static void reach_sole_declaration(Resolver *resolver, const CxxSighting *use,
                                   Occurrence *occurrence) {
  const char *path = use->place.source->path;
  Occurrence found = {0};
  EACH(const Declared, declared,
       use->is_dependent && !cxx_is_source(path) ? resolver->shared : NULL) {
    if (declared->is_foreign)
      return;
    bool is_found_late = use->is_member_access || use->has_dependent_qualifier ||
                         (declared->details.kind == KIND_FUNCTION &&
                          place_text(use->place)[use->place.length] == '(');
    if (is_found_late && fit_of(use, declared) >= CXX_FIT_DEPENDENT)
      add_candidate(resolver->usage, &found, declared);
  }
  if (found.candidates && !cxx_graph_company(resolver->graph, path)->has_generated)
    occurrence->candidates = found.candidates;
}

// As the `Span` of `READ(Span)`, where READ makes `getSpan` of it.
static bool is_only_pasted(Resolver *resolver, const CxxSighting *use) {
  const char *path = use->place.source->path;
  return use->is_argument && !use->in_macro && !cxx_is_fragment(path) &&
         g_hash_table_contains(resolver->evidence->parsed, path) &&
         reachable_from(resolver, use)->len &&
         cxx_macros_only_paste(resolver->evidence->macros, use->place);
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
  if (!occurrence->candidates)
    reach_sole_declaration(resolver, use, occurrence);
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

// A local is all that is in reach, but only in the files that are parsed for it.
static bool may_have_other_callers(const Resolver *resolver, const Occurrence *occurrence) {
  const CxxSighting *own = g_hash_table_lookup(resolver->sighting_at, &occurrence->place);
  const Occurrence *candidate = occurrence->candidates->pdata[0];
  EACH(const CxxSighting, other,
       own->in_macro && candidate->is_local ? resolver->evidence->sightings : NULL) {
    const char *path = other->place.source->path;
    if (other->role == ROLE_UNDECLARED &&
        !g_hash_table_contains(resolver->evidence->parsed, path) &&
        cxx_graph_sees(resolver->graph, path, own->place.source->path))
      return true;
  }
  return false;
}

static bool can_take(const CxxDeclaration *details, int arguments) {
  return !details->signature ||
         (details->least_arguments <= arguments && arguments <= details->most_arguments);
}

static void drop_uncallable(const Resolver *resolver, Occurrence *occurrence) {
  const CxxSighting *call = g_hash_table_lookup(resolver->sighting_at, &occurrence->place);
  if (call->kind || call->in_macro || call->arguments < 0)
    return;
  GPtrArray *callable = arena_list(resolver->usage->arena);
  EACH(Occurrence, candidate, occurrence->candidates) {
    const Declared *declared = g_hash_table_lookup(resolver->declared_at, &candidate->place);
    if (can_take(&declared->details, call->arguments))
      g_ptr_array_add(callable, candidate);
  }
  if (callable->len)
    occurrence->candidates = callable;
}

static void settle(const Resolver *resolver, Occurrence *occurrence) {
  Usage *usage = resolver->usage;
  if (occurrence->role == ROLE_UNCERTAIN && is_unread(resolver, occurrence->place)) {
    occurrence->role = ROLE_UNDECLARED;
    occurrence->reason = REASON(LIBCLANG_FAILS);
  }
  if (occurrence->role == ROLE_UNCERTAIN && !are_one_symbol(usage, occurrence->candidates))
    drop_uncallable(resolver, occurrence);
  if (occurrence->role != ROLE_UNCERTAIN || !are_one_symbol(usage, occurrence->candidates) ||
      may_have_other_callers(resolver, occurrence))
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
  else if (!declared->has_base && resolver_possible_base(resolver, declared))
    declared->occurrence->reason = REASON(MAY_OVERRIDE);
  if (declared->details.kind == KIND_FUNCTION && !*declared->details.scope &&
      !strcmp(usage->name, "main"))
    declared->occurrence->obstacle = REASON(ENTRY_POINT);
  if (place_is(declared->details.place, usage->name))
    return;
  EACH(const Declared, other, resolver->declared)
    if (other->sighting && other->sighting->in_macro &&
        usage_leader(usage, other->occurrence) == usage_leader(usage, declared->occurrence))
      return;
  declared->occurrence->obstacle = REASON(PASTED_DECLARATION);
}

// A macro has more calls than those that are parsed, so the tokens add to the facts about its
// body. For a collision one call is enough.
static void resolve_use(Resolver *resolver, const CxxSighting *use, bool with_clashes) {
  const Occurrence *known = usage_at(resolver->usage, use->place);
  if (use->role != ROLE_UNDECLARED)
    usage_add(resolver->usage, use->place, use->role);
  else if (!known && is_only_pasted(resolver, use))
    usage_add(resolver->usage, use->place, ROLE_OTHER);
  else if (!known || (use->in_macro && known->role == ROLE_UNCERTAIN && !with_clashes))
    infer_use(resolver, use);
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
  resolver_join_across_arms(&resolver);
  resolver_join_across_units(&resolver);

  // Headers first, so that a definition finds its declaration.
  for (int sources = 0; sources <= 1; sources++)
    EACH(const CxxSighting, sighting, evidence->sightings)
      if (sighting->kind && cxx_is_source(sighting->place.source->path) == sources)
        infer_declaration(&resolver, sighting);
  resolver_join_across_open_bases(&resolver);
  take_lookups(&resolver);
  EACH(const CxxSighting, sighting, evidence->sightings)
    resolve_use(&resolver, sighting, with_clashes);

  EACH(Occurrence, occurrence, usage->occurrences)
    settle(&resolver, occurrence);
  EACH(const Declared, declared, resolver.declared)
    add_caveats(&resolver, declared);
  usage_finish(usage);
  if (with_clashes)
    resolver_find_clashes(&resolver);
  return usage;
}
