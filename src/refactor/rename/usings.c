// A using-declaration names all overloads at once. If they come to have two names, it takes two.
//   using geo::scale;  // With one overload renamed, `using geo::resize;` follows it.

#include "refactor/rename/stages.h"

#include <string.h>

// The members of a template and of its specializations share a scope, and are no overloads.
static bool are_overloads(const GPtrArray *symbols) {
  const Occurrence *first = symbol_declaration(symbols->pdata[0]);
  EACH(const Symbol, symbol, symbols) {
    const Occurrence *other = symbol_declaration(symbol);
    if (other->kind == KIND_FUNCTION)
      continue;
    const char *own_part = other->kind == KIND_METHOD && other->signature && first->signature
                               ? strstr(other->signature, "@F")
                               : NULL;
    if (!own_part ||
        strncmp(first->signature, other->signature, (size_t)(own_part - other->signature) + 2) != 0)
      return false;
  }
  return true;
}

// What leads from one name to the next, as ";\nusing geo::"; NULL if the declaration is wrapped.
static const char *joint_for(Arena *arena, Place name) {
  Place indent = source_indent(name.source, name.offset);
  const char *line = place_copy(arena, place_between(name.source, indent.offset, name.offset));
  const char *head = g_strrstr(line, "using ");
  if (!head)
    return NULL;
  return head == line + indent.length
             ? arena_printf(arena, ";%s%s", source_newline(name.source, name.offset), line)
             : arena_printf(arena, "; %s", head);
}

static void split(Program *program, const GPtrArray *renamings, const Renaming *renaming,
                  const Occurrence *using, Verdicts *verdicts) {
  Arena *arena = verdicts->arena;
  const char *old = renaming->group->name;
  GPtrArray *names = arena_list(arena);
  bool is_affected = false;
  EACH(const Symbol, overload, using->candidates) {
    const Renaming *own = renaming_of(program, renamings, old, symbol_declaration(overload)->place);
    is_affected |= own == renaming;
    list_add_once(names, own ? own->new_name : old);
  }
  if (g_ptr_array_remove(names, (char *)old))
    g_ptr_array_insert(names, 0, (char *)old);
  const char *joint = joint_for(arena, using->place);
  if (!is_affected || names->len < 2 || !joint)
    return;
  GString *text = arena_string(arena);
  EACH(const char, name, names)
    g_string_append_printf(text, "%s%s", text->len ? joint : "", name);
  verdicts_add(verdicts, (Finding){.kind = FINDING_EDIT,
                                   .place = using->place,
                                   .name = old,
                                   .text = text->str,
                                   .reason = REASON(USING_SPLITS),
                                   .step = renaming->step->number});
}

void usings_split(Program *program, const GPtrArray *renamings, Verdicts *verdicts) {
  EACH(const Renaming, renaming, renamings) {
    const char *name = renaming->group->name;
    if (renaming->group->successors || !group_has_language(renaming->group, LANGUAGE_CXX))
      continue;
    EACH(const CxxSighting, sighting, cxx_index_sightings(program_cxx(program), name)) {
      const Occurrence *using =
          sighting->is_using ? occurrence_at(program, name, sighting->place) : NULL;
      if (using && using->role == ROLE_UNCERTAIN && !using->inferred && !sighting->in_macro &&
          program_owns(program, using->place) && !plan_touches(verdicts->plan, using->place) &&
          are_overloads(using->candidates))
        split(program, renamings, renaming, using, verdicts);
    }
  }
}
