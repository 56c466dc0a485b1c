#include "refactor/rewrite/inserted.h"

#include <string.h>

GPtrArray *inserted_names(Program *after, Place range) {
  GPtrArray *names = arena_list(program_arena(after));
  if (!place_is_tablegen(range)) {
    const CxxSighting *first = NULL;
    EACH(CxxSighting, sighting, cxx_outline_declarations(program_arena(after), range)) {
      first = first ? first : sighting;
      if (sighting->block == first->block)
        g_ptr_array_add(names, &sighting->place);
    }
    return names;
  }
  const TdFile *file = td_project_file(program_td(after), range.source);
  for (const TdNode *node = file->nodes, *end = node + node->size; node < end; node++) {
    const TdNode *name = td_child(node, TD_AS_NAME);
    if (node->role != TD_AS_BODY || node->kind == TD_FOREACH || !name ||
        !place_holds(range, td_place(file, node)))
      continue;
    if (name->kind == TD_IDENTIFIER)
      g_ptr_array_add(names, place_keep(program_arena(after), td_place(file, name)));
    node += node->size - 1;
  }
  return names;
}

static bool has_balanced_brackets(Place range) {
  g_autoptr(Arena) arena = arena_new();
  const Source *text = source_new(arena, "", place_copy(arena, range), range.length);
  Tokens tokens = tokens_of(arena, text, LANGUAGE_CXX);
  for (int index = 0; index < tokens.count; index++) {
    Place token = tokens.items[index].place;
    bool is_open_comment = g_str_has_prefix(place_text(token), "/*") &&
                           strncmp(place_text(token) + token.length - 2, "*/", 2) != 0;
    if (is_open_comment || tokens_is(tokens, index, "\"") ||
        (TOKENS_IS_ANY(tokens, index, "(", ")", "[", "]", "{", "}") &&
         tokens_partner(tokens, index) < 0))
      return false;
  }
  return true;
}

bool inserted_is_well_formed(Program *before, Program *after, const Step *step, Place range) {
  const Source *old = snapshot_read(program_snapshot(before), range.source->path);
  if (place_is_tablegen(range) ? td_project_file(program_td(after), range.source)->errors->len <=
                                     td_project_file(program_td(before), old)->errors->len
                               : has_balanced_brackets(range))
    return true;
  diag_refuse(program_diagnostics(after), step->text_place, "this text is not valid %s beside '%s'",
              language_name(language_of(old->path)), step->name);
  diag_note(program_diagnostics(after), NOWHERE,
            "give whole declarations, each with its ';' or its braces");
  return false;
}

static const Usage *usage_after(Program *after, Place name) {
  const char *text = place_intern(name);
  if (place_is_tablegen(name))
    return program_usage(after, text, LANGUAGE_TABLEGEN);
  // libclang is only needed to tell an overload from a second declaration.
  EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(after), text))
    if (sighting->kind && place_compare(sighting->place, name) != 0)
      cxx_index_want_file(program_cxx(after), text, name.source->path);
  return program_usage(after, text, LANGUAGE_CXX);
}

// C++ may declare one function, type or variable many times, but not twice in one file's scope.
static bool may_repeat(Place first, Place second) {
  return !place_is_tablegen(first) && first.source != second.source;
}

Place inserted_rival(Program *before, Program *after, const Plan *plan, Place range, Place name) {
  const Usage *usage = usage_after(after, name);
  const Symbol *symbol = usage_symbol_at(usage, name);
  EACH(const Occurrence, other, symbol ? symbol->declarations : NULL)
    if (!place_holds(range, other->place) && !may_repeat(name, other->place))
      return other->place;
  EACH(const Clash, clash, usage->clashes)
    if (place_holds(range, clash->first) != place_holds(range, clash->second))
      return place_holds(range, clash->first) ? clash->second : clash->first;

  if (!place_is_tablegen(name)) {
    const Occurrence *own = usage_at(usage, name);
    EACH(const Occurrence, other, own && own->kind ? usage->occurrences : NULL) {
      bool overloads = other->kind && !strcmp(other->kind, own->kind) &&
                       (!strcmp(own->kind, "method") || !strcmp(own->kind, "function")) &&
                       own->signature && own->signature != other->signature;
      if (other->kind && other->place.source == name.source && other->scope == own->scope &&
          !other->is_local && !place_holds(range, other->place) && !overloads)
        return other->place;
    }
    return NOWHERE;
  }
  EACH(const Occurrence, old, program_usage(before, usage->name, LANGUAGE_TABLEGEN)->occurrences) {
    Place place = plan_move(plan, program_snapshot(after), old->place);
    if (symbol && old->role == ROLE_USE && usage_symbol_at(usage, place) == symbol)
      return plan_move(plan, program_snapshot(after), symbol_declaration(old->symbol)->place);
  }
  return NOWHERE;
}

void inserted_warn_of_unknowns(Program *after, Place range) {
  if (!place_is_tablegen(range))
    return;
  GPtrArray *sites = td_project_sites(program_td(after), range);
  const TdFile *file = td_project_file(program_td(after), range.source);
  for (const TdNode *node = file->nodes, *end = node + node->size; node < end; node++) {
    bool is_unknown = node->kind == TD_IDENTIFIER && place_holds(range, td_place(file, node));
    EACH(const TdSite, site, is_unknown ? sites : NULL) {
      const TdDecl *meaning = td_slot(site->unit, node);
      is_unknown &= !meaning || meaning->kind == TD_MEANS_NOTHING;
    }
    if (is_unknown &&
        usage_at(program_usage(after, node->text, LANGUAGE_TABLEGEN), td_place(file, node))->role ==
            ROLE_UNDECLARED)
      diag_warn(program_diagnostics(after), td_place(file, node),
                "the inserted text uses '%s', which is not declared at this point", node->text);
  }
}
