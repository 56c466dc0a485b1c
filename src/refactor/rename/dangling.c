#include "refactor/rename/dangling.h"

#include "links/embedded.h"

static bool may_dangle(const Occurrence *occurrence, Language language) {
  // An override whose base has been renamed overrides nothing.
  EACH(const Occurrence, declaration, occurrence->symbol ? occurrence->symbol->declarations : NULL)
    if (declaration->reason)
      return true;
  return occurrence->role == ROLE_UNDECLARED || occurrence->role == ROLE_UNCERTAIN ||
         (occurrence->role == ROLE_USE && occurrence->inferred) ||
         (occurrence->role == ROLE_STRING && language == LANGUAGE_TABLEGEN);
}

static GPtrArray *find_suspects(Program *program, const char *name, const GPtrArray *successors) {
  bool in_cxx = false;
  bool is_cxx_symbol = false;
  EACH(const Symbol, symbol, successors)
    is_cxx_symbol |= symbol->language == LANGUAGE_CXX;
  EACH(const Symbol, symbol, successors)
    if (symbol->language == LANGUAGE_CXX &&
        cxx_index_may_meet(program_cxx(program), name, symbol)) {
      // A use that libclang binds to a namesake does not dangle.
      cxx_index_want_users(program_cxx(program), name, symbol);
      in_cxx = true;
    }
  GPtrArray *suspects = arena_list(program_arena(program));
  for (Language language = LANGUAGE_TABLEGEN;
       language <= (in_cxx ? LANGUAGE_CXX : LANGUAGE_TABLEGEN); language++)
    EACH(Occurrence, occurrence, program_usage(program, name, language)->occurrences)
      if (may_dangle(occurrence, language) && program_owns(program, occurrence->place) &&
          !(is_cxx_symbol && occurrence->role == ROLE_STRING &&
            embedded_is_bound(program, occurrence->place)))
        g_ptr_array_add(suspects, occurrence);
  return suspects;
}

Renaming *dangling_find(Program *program, const Step *step, const SymbolGroup *successor) {
  Arena *arena = program_arena(program);
  SymbolGroup *group = group_of_places(program, step->name);
  group->successors = group_symbols(program, successor);
  Renaming *renaming = ARENA_KEEP(arena, Renaming, step, group, step->text);

  GPtrArray *suspects = find_suspects(program, step->name, group->successors);
  if (suspects->len == 0)
    return renaming;
  Plan *plan = plan_new(arena);
  EACH(const Occurrence, suspect, suspects)
    plan_add(plan, suspect->place, step->text);
  Program *trial = program_after(program, plan);
  Place declaration = group_place(successor);
  if (language_of(declaration.source->path) == LANGUAGE_CXX)
    cxx_index_want_file(program_cxx(trial), step->text, declaration.source->path);
  GPtrArray *groups = arena_list(arena);
  g_ptr_array_add(groups,
                  group_new(trial, step->text,
                            (Anchor){plan_move(plan, program_snapshot(trial), declaration)}));
  groups_complete(trial, groups);

  EACH(const Occurrence, suspect, suspects) {
    Place place = plan_move(plan, program_snapshot(trial), suspect->place);
    if (!group_anchor_for(trial, groups->pdata[0], place))
      continue;
    // One guess must not overturn another.
    if (suspect->role != ROLE_UNDECLARED && occurrence_at(trial, step->text, place)->inferred)
      continue;
    group_add(program, group, (Anchor){suspect->place, REASON(DANGLING_USE)});
  }
  return renaming;
}
