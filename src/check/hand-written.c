#include "check/hand-written.h"

#include "base/paths.h"
#include "base/patterns.h"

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

// Whether the sighting may bring its name into being: an override or a body does not.
static bool declares(const CxxSighting *sighting) {
  if (sighting->role != ROLE_UNDECLARED)
    return false;
  return sighting->kind ? !sighting->function && !sighting->overrides && !sighting->qualifier
                        : may_be_declared_by_macro(sighting);
}

static bool is_member(const CxxSighting *declaration) {
  return !declaration->kind || !strcmp(declaration->kind, "method") ||
         !strcmp(declaration->kind, "member") || !strcmp(declaration->kind, "macro");
}

static bool is_in_scope(const CxxSighting *declaration, const char *qualifier) {
  const char *tail = cxx_scope_tail(qualifier);
  return !strcmp(cxx_scope_tail(declaration->scope), tail) ||
         !strcmp(cxx_scope_tail(declaration->home), tail);
}

static bool is_in_view(Program *program, Place use, const char *declaring) {
  CxxGraph *graph = program_graph(program);
  const char *path = use.source->path;
  if (place_is_tablegen(use))
    return path_is_under(declaring, path_folder(path)) || strstr(declaring, "include/");
  return cxx_graph_sees(graph, path, declaring) ||
         (!cxx_is_source(path) && cxx_graph_meeting(graph, path, declaring));
}

bool hand_written_may_be(Program *program, const char *name, Place use) {
  const GPtrArray *sightings = cxx_index_sightings(program_cxx(program), name);
  const CxxSighting *own = NULL;
  EACH(const CxxSighting, sighting, sightings)
    own = place_compare(sighting->place, use) ? own : sighting;
  EACH(const CxxSighting, sighting, sightings) {
    bool is_local = own && sighting->kind && sighting->function &&
                    sighting->place.source == use.source && sighting->function == own->function;
    if (is_local && !own->qualifier && !own->is_member_access)
      return true;
    if (!declares(sighting) || (own && own->is_member_access && !is_member(sighting)))
      continue;
    // A class's base, or a `using`, may bring a name into another scope.
    bool is_apart =
        own && own->qualifier && sighting->kind && !is_in_scope(sighting, own->qualifier) &&
        (!sighting->in_class || !own->in_class || !strcmp(sighting->kind, "enumerator"));
    if (!is_apart && is_in_view(program, use, sighting->place.source->path))
      return true;
  }
  return false;
}
