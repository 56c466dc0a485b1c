// The new names are resolved on the planned snapshot, and each place must name what it named
// before:
//   def Width;  class C<int Size> { dag d = (Width); }     `Size` to `Width` captures the use

#include "refactor/rename/stages.h"

typedef struct {
  Program *before, *after;
  const Plan *plan;
  const Renaming *renaming;
  const Usage *usage;  // Of the new name, afterwards.
  GHashTable *origins; // A place afterwards -> the occurrence that it was.
} CollisionCheck;

static Place moved(const CollisionCheck *check, Place place) {
  return plan_move(check->plan, program_snapshot(check->after), place);
}

static const Occurrence *origin_of(const CollisionCheck *check, Place place) {
  return g_hash_table_lookup(check->origins, &place);
}

// Diagnostics speak of the files as the user has them.
static Place old_place(const CollisionCheck *check, Place place) {
  return origin_of(check, place) ? origin_of(check, place)->place : place;
}

static void add_origins(CollisionCheck *check, const Usage *usage) {
  EACH(Occurrence, occurrence, usage->occurrences) {
    Place place = moved(check, occurrence->place);
    if (place_is(place, check->renaming->new_name))
      g_hash_table_insert(check->origins, place_keep(program_arena(check->before), place),
                          occurrence);
  }
}

// `other` is what stands in the way: a declaration, if there is one.
static bool refuse(const CollisionCheck *check, Place place, const char *verb, Place other,
                   const char *why) {
  Diagnostics *diagnostics = program_diagnostics(check->before);
  diag_refuse(diagnostics, place, COLLISION, check->renaming->group->name,
              check->renaming->new_name, verb, place_copy(program_arena(check->before), other),
              other.source->path, place_line(other));
  diag_note(diagnostics, other, COLLISION_CAUSE, why);
  diag_note(diagnostics, check->renaming->step->text_place, HOW_TO_AVOID_COLLISION);
  return false;
}

static bool is_ours(const CollisionCheck *check, const Occurrence *origin) {
  if (!origin || !place_is(origin->place, check->renaming->group->name))
    return false;
  // Namesakes that get one new name stand to each other as they did.
  return !origin->symbol || plan_edit_within(check->plan, origin->place);
}

static bool check_members(const CollisionCheck *check, const Symbol *old, const Symbol *new) {
  Place own = symbol_declaration(old)->place;
  EACH(const Occurrence, declaration, new->declarations) {
    const Occurrence *origin = origin_of(check, declaration->place);
    if (!is_ours(check, origin) && place_is(declaration->place, new->name))
      return refuse(check, own, "collides with", old_place(check, declaration->place),
                    "the two would become one symbol");
  }
  EACH(const Occurrence, use, new->occurrences) {
    const Occurrence *origin = origin_of(check, use->place);
    // The tokens are sure only of a local, which hides all else.
    if (!origin || is_ours(check, origin) || (use->inferred && !symbol_declaration(new)->is_local))
      continue;
    Place other = origin->symbol ? symbol_declaration(origin->symbol)->place : origin->place;
    return refuse(check, origin->place, "captures this use of", other,
                  origin->role == ROLE_STRING || origin->role == ROLE_DECLARATION
                      ? "it is plain text now"
                  : origin->symbol ? "it means this declaration now"
                                   : "it means something that is declared elsewhere now");
  }
  return true;
}

// A use of another symbol that would find ours too, as an overload or through a second base.
static bool check_rivals(const CollisionCheck *check, const Symbol *new) {
  EACH(const Occurrence, use, new->language == LANGUAGE_CXX ? check->usage->occurrences : NULL) {
    const Occurrence *origin = origin_of(check, use->place);
    if (use->role != ROLE_UNCERTAIN || !g_ptr_array_find(use->candidates, new, NULL) || !origin ||
        !origin->symbol || is_ours(check, origin) || (use->inferred && origin->inferred))
      continue;
    return refuse(check, origin->place, "would compete for this use of",
                  symbol_declaration(origin->symbol)->place, "it means this declaration alone now");
  }
  return true;
}

static const Symbol *captor_of(const Occurrence *occurrence, const Symbol *own) {
  EACH(const Symbol, candidate, occurrence->candidates)
    if (candidate != own)
      return candidate;
  return occurrence->symbol != own ? occurrence->symbol : NULL;
}

static bool check_uses(const CollisionCheck *check, const Symbol *old, const Symbol *new) {
  EACH(const Occurrence, use, old->occurrences) {
    const Occurrence *now = usage_at(check->usage, moved(check, use->place));
    const Symbol *captor = now ? captor_of(now, new) : NULL;
    if (!captor || (use->inferred && now->inferred && !now->symbol))
      continue;
    Place other = symbol_declaration(captor)->place;
    if (!is_ours(check, origin_of(check, other)))
      return refuse(check, use->place,
                    use->role == ROLE_DECLARATION ? "collides with"
                                                  : "lets this use be captured by",
                    old_place(check, other), "the new name would mean this declaration there");
  }
  return true;
}

static bool check_clashes(const CollisionCheck *check, const Symbol *new) {
  EACH(const Clash, clash, check->usage->clashes) {
    bool is_first = usage_symbol_at(check->usage, clash->first) == new;
    Place own = is_first ? clash->first : clash->second;
    Place other = is_first ? clash->second : clash->first;
    if (usage_symbol_at(check->usage, own) == new && !is_ours(check, origin_of(check, other)))
      return refuse(check, old_place(check, own), "collides with", old_place(check, other),
                    clash->reason->text);
  }
  return true;
}

// `alike` has the renamings to the same new name, here and below.
static bool may_collide(const CollisionCheck *check, const Symbol *symbol, const GPtrArray *alike) {
  EACH(const Renaming, other, alike)
    if (other->group->name != symbol->name)
      return true;
  return symbol->language == LANGUAGE_TABLEGEN ||
         cxx_index_may_meet(program_cxx(check->before), check->renaming->new_name, symbol);
}

static const Usage *resolve_after(const CollisionCheck *check, Language language, Place place) {
  Program *after = check->after;
  const char *name = check->renaming->new_name;
  if (language == LANGUAGE_TABLEGEN)
    return program_usage(after, name, language);
  cxx_index_want_file(program_cxx(after), name, place.source->path);
  for (bool is_growing = true; is_growing;) {
    const Symbol *symbol = usage_symbol_at(cxx_index_usage(program_cxx(after), name), place);
    is_growing = symbol && cxx_index_want_users(program_cxx(after), name, symbol);
  }
  return cxx_index_usage_with_clashes(program_cxx(after), name);
}

static bool check_symbol(CollisionCheck *check, const Symbol *old, const GPtrArray *alike) {
  const char *new_name = check->renaming->new_name;
  Place place = symbol_declaration(old)->place;
  EACH(const Occurrence, declaration, old->declarations)
    if (!place_is(place, old->name))
      place = declaration->place;
  place = moved(check, place);
  const Usage *earlier = check->usage;
  check->usage = resolve_after(check, old->language, place);
  // Hundreds of template arguments may have one name, and the same origins.
  if (!earlier || check->usage != earlier || old->language == LANGUAGE_CXX) {
    check->origins = place_table(program_arena(check->before));
    add_origins(check, program_usage(check->before, new_name, old->language));
    EACH(const Renaming, other, alike)
      add_origins(check, program_usage(check->before, other->group->name, old->language));
  }

  const Symbol *new = usage_symbol_at(check->usage, place);
  const Occurrence *now = usage_at(check->usage, place);
  if (new && now->role == ROLE_DECLARATION)
    return check_members(check, old, new) && check_clashes(check, new) &&
           check_uses(check, old, new) && check_rivals(check, new);
  const Symbol *captor = now ? captor_of(now, NULL) : NULL;
  return refuse(check, old_place(check, place), "collides with",
                old_place(check, captor ? symbol_declaration(captor)->place : place),
                "the declaration would no longer declare anything");
}

// A macro needs no use of its own to be in the way, so no file need have the new name.
static bool check_macros(const CollisionCheck *check, const Symbol *symbol) {
  if (symbol->language != LANGUAGE_CXX)
    return true;
  const char *name = check->renaming->new_name;
  Place own = symbol_declaration(symbol)->place;
  CxxIndex *index = program_cxx(check->before);
  Place macro = cxx_index_system_macro(index, name, symbol);
  if (cxx_index_is_predefined(index, name)) {
    Diagnostics *diagnostics = program_diagnostics(check->before);
    diag_refuse(diagnostics, own, NAME_IS_PREDEFINED, symbol->name, name);
    diag_note(diagnostics, check->renaming->step->text_place, HOW_TO_AVOID_COLLISION);
    return false;
  }
  return !macro.source || refuse(check, own, "collides with", macro,
                                 "it is a macro in a file that includes the declaration");
}

void collide_check(Program *before, Program *after, const Plan *plan, const GPtrArray *renamings) {
  Diagnostics *diagnostics = program_diagnostics(before);
  unsigned outer = diagnostics->step;
  GHashTable *by_new_name = arena_table(program_arena(before));
  EACH(Renaming, renaming, renamings) {
    search_expect(program_search(after), renaming->new_name);
    if (group_has_language(renaming->group, LANGUAGE_CXX))
      program_expect(after, renaming->new_name);
    g_ptr_array_add(table_list(program_arena(before), by_new_name, renaming->new_name), renaming);
  }
  CollisionCheck check = {before, after, plan};
  EACH(const Renaming, renaming, renamings) {
    const GPtrArray *alike = g_hash_table_lookup(by_new_name, renaming->new_name);
    check.renaming = renaming;
    diagnostics->step = renaming->step->number;
    EACH(const Symbol, symbol,
         renaming->group->successors ? NULL : group_symbols(before, renaming->group))
      if ((may_collide(&check, symbol, alike) && !check_symbol(&check, symbol, alike)) ||
          !check_macros(&check, symbol))
        break;
  }
  diagnostics->step = outer;
}
