#include "check/hand-written.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "cxx/names.h"

// The argument of a macro whose call starts a line outside any function.
static bool may_be_declared_by_macro(const CxxSighting *sighting) {
  if (sighting->qualifier || sighting->is_member_access)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  Place word = sighting->place;
  Place line = source_line(word.source, place_line(word));
  return (
      sighting->function == sighting->block && sighting->function > line.offset &&
      pattern_matches("^\\s*[A-Z][A-Z\\d_]+ ?\\((.*,)?\\s*$",
                      place_copy(scratch, place_between(word.source, line.offset, word.offset))));
}

static bool is_first_in_file(const GPtrArray *sightings, const CxxSighting *sighting) {
  EACH(const CxxSighting, other, sightings)
    if (other->place.source == sighting->place.source && other->role == ROLE_UNDECLARED &&
        other->place.offset < sighting->place.offset)
      return false;
  return true;
}

// Whether the sighting may bring its name into being: an override or a body does not.
static bool declares(const GPtrArray *sightings, const CxxSighting *sighting) {
  if (sighting->role != ROLE_UNDECLARED)
    return false;
  return sighting->kind
             ? !sighting->function && !sighting->overrides && !sighting->qualifier
             : may_be_declared_by_macro(sighting) && is_first_in_file(sightings, sighting);
}

// An unqualified use may lie in a class that the tokens do not show.
static bool may_fit(const CxxSighting *use, const CxxSighting *declaration) {
  if (!use || !declaration->kind || (!use->qualifier && !use->is_member_access))
    return true;
  CxxFit fit = cxx_fit(use, declaration->kind, declaration->scope, declaration->home);
  bool may_be_inherited =
      declaration->in_class && use->in_class && declaration->kind != KIND_ENUMERATOR;
  return fit >= (may_be_inherited ? CXX_FIT_OTHER_SCOPE : CXX_FIT_DEPENDENT);
}

static bool is_in_view(Program *program, Place use, const char *declaring) {
  const char *path = use.source->path;
  if (place_is_tablegen(use))
    return path_is_under(declaring, path_folder(path)) || strstr(declaring, "include/");
  return cxx_can_see(program_graph(program), path, declaring, !cxx_is_source(path));
}

static bool is_undefined(const GPtrArray *sightings, const CxxSighting *type) {
  EACH(const CxxSighting, other, sightings)
    if (cxx_defines_type(other) &&
        !strcmp(cxx_scope_tail(other->scope), cxx_scope_tail(type->scope)))
      return false;
  return type->kind == KIND_TYPE;
}

static bool may_be(Program *program, const char *name, Place use, bool with_forward) {
  const GPtrArray *sightings = cxx_index_sightings(program_cxx(program), name);
  const CxxSighting *own = NULL;
  EACH(const CxxSighting, sighting, sightings)
    own = place_compare(sighting->place, use) ? own : sighting;
  EACH(const CxxSighting, sighting, sightings) {
    bool is_local = own && sighting->kind && sighting->function &&
                    sighting->place.source == use.source && sighting->function == own->function;
    if (is_local && !own->qualifier && !own->is_member_access)
      return true;
    if (declares(sightings, sighting) && (with_forward || !is_undefined(sightings, sighting)) &&
        may_fit(own, sighting) && is_in_view(program, use, sighting->place.source->path))
      return true;
  }
  return false;
}

bool hand_written_may_be(Program *program, const char *name, Place use) {
  return may_be(program, name, use, true);
}

bool hand_written_may_be_defined(Program *program, const char *name, Place use) {
  return may_be(program, name, use, false);
}
