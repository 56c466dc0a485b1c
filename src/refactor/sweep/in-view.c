#include "refactor/sweep/in-view.h"

#include "base/word-finder.h"
#include "base/words.h"
#include "cxx/names.h"
#include "cxx/receiver.h"

#include <string.h>

struct InView {
  Arena *arena;
  Program *program;
  const WordFinder *finder;
  GHashTable *files; // Path -> name -> its `CxxSighting *` in code.
};

InView *in_view_new(Arena *arena, Program *program, const GPtrArray *names) {
  return ARENA_KEEP(arena, InView, arena, program, word_finder_new(arena, names, 0),
                    arena_table(arena));
}

static GHashTable *sightings_in(InView *view, const char *path) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(view->files, path, NULL, &known))
    return known;
  const Source *source = snapshot_read(program_snapshot(view->program), path);
  g_autoptr(GHashTable) found =
      source ? word_finder_run(view->finder, source->text, source->length) : NULL;
  GHashTable *by_name = found ? arena_table(view->arena) : NULL;
  EACH(CxxSighting, sighting,
       found ? cxx_outline_among(view->arena, source,
                                 words_set(view->arena, table_keys(view->arena, found)))
             : NULL)
    if (sighting->role == ROLE_UNDECLARED)
      g_ptr_array_add(table_list(view->arena, by_name, place_intern(sighting->place)), sighting);
  g_hash_table_insert(view->files, (char *)path, by_name);
  return by_name;
}

static bool declares(const CxxSighting *other, const CxxSighting *use, bool is_strict) {
  if (!other->kind)
    return false;
  if (other->function)
    return other->place.source == use->place.source && !use->qualifier &&
           (other->function == use->function || use->is_dependent || use->is_member_access);
  CxxFit fit = cxx_fit(use, other->kind, other->scope, other->home);
  // Nothing derives from an `enum class`.
  if (fit == CXX_FIT_OTHER_SCOPE && other->kind == KIND_ENUMERATOR &&
      !strcmp(other->scope, other->home))
    return false;
  // A member may be reached through a derived class, or from a body that tokens cannot place.
  return is_strict ? fit == CXX_FIT_EXACT : fit != CXX_FIT_NONE || !use->qualifier;
}

static bool has_same_qualifier(const CxxSighting *a, const CxxSighting *b) {
  return !a->qualifier || !b->qualifier ||
         !strcmp(cxx_scope_tail(a->qualifier), cxx_scope_tail(b->qualifier));
}

static bool explains_from(InView *view, Reach *reach, const char *host, const CxxSighting *use,
                          bool is_strict) {
  const char *name = place_intern(use->place);
  EACH(const char, path, cxx_graph_reach(program_graph(view->program), host)) {
    GHashTable *by_name = sightings_in(view, path);
    const GPtrArray *others = by_name ? g_hash_table_lookup(by_name, name) : NULL;
    // What a build has left in the tree is no more hand-written than what it has not.
    if (!others || reach_is_output(reach, host, path))
      continue;
    bool is_foreign = !is_strict && path != use->place.source->path &&
                      (cxx_is_fragment(path) || !reach_has_code(reach, path));
    EACH(const CxxSighting, other, others)
      if (declares(other, use, is_strict) || (is_foreign && has_same_qualifier(other, use)))
        return true;
  }
  return false;
}

// The outline does not know the parameters of a lambda.
static bool is_lambdas_own(const CxxSighting *use) {
  if (use->qualifier || use->is_member_access || !use->function)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, use->place.source, LANGUAGE_CXX);
  return cxx_names_local(tokens, tokens_index_at(tokens, use->place.offset));
}

// As in `STATISTIC(NumSplit, "...")`, if the macro makes nothing else of the name.
static bool is_macros_variable(InView *view, const CxxSighting *use) {
  const char *path = use->place.source->path;
  const char *name = place_intern(use->place);
  GHashTable *by_name = use->qualifier || use->is_member_access ? NULL : sightings_in(view, path);
  const GPtrArray *sightings = by_name ? g_hash_table_lookup(by_name, name) : NULL;
  const CxxSighting *first = sightings ? sightings->pdata[0] : NULL;
  if (!first || !first->is_argument || !g_str_has_prefix(use->scope, first->scope))
    return false;
  g_autoptr(Arena) scratch = arena_new();
  bool is_variable = false;
  EACH(const CxxWord, word, cxx_macros_expand(program_macros(view->program), scratch, path, NULL))
    for (unsigned i = 0; i < word->count; i++) {
      if (!place_holds(word->pieces[i].place, first->place))
        continue;
      if (!word->is_variable || word->count > 1)
        return false;
      is_variable = true;
    }
  return is_variable;
}

bool in_view_explains(InView *view, Reach *reach, const CxxSighting *use, bool is_strict) {
  const char *path = use->place.source->path;
  if (explains_from(view, reach, path, use, is_strict) || is_lambdas_own(use) ||
      is_macros_variable(view, use))
    return true;
  // A header need not include what it uses.
  const GPtrArray *includers =
      cxx_is_source(path) ? NULL : cxx_graph_includers(program_graph(view->program), path);
  return includers && includers->len &&
         explains_from(view, reach, includers->pdata[0], use, is_strict);
}
