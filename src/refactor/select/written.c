// A place that has the name is sure, a namesake, in doubt or a mention. For the field of `A`:
//   class A { int Size; }  def : A { let Size = 1; }   sure, twice
//   class B { int Size; }                              a namesake
//   R->getValueAsInt("Size")                           in doubt, within a back end

#include "base/name-parts.h"
#include "base/words.h"
#include "refactor/select/reference.h"
#include "refactor/select/select.h"
#include "refactor/sweep/reach.h"

#include <string.h>

enum { MOST_FILES_FAR = 100 };

typedef struct {
  Program *program;
  const GPtrArray *groups;
  const char *name;
  bool in_tablegen, in_cxx; // A symbol of that language is visible to other files.
  GHashTable *homes;        // The files that have an anchor.
  GPtrArray *reaches;       // Set if only their files are looked at.
} Query;

static void note_visibility(Query *query, const Symbol *symbol) {
  const Occurrence *declaration = symbol_declaration(symbol);
  if (symbol->language == LANGUAGE_CXX)
    EACH(const Occurrence, each, symbol->declarations)
      query->in_cxx |= !each->is_local;
  else
    query->in_tablegen |= declaration->kind != KIND_ARGUMENT &&
                          declaration->kind != KIND_VARIABLE && declaration->kind != KIND_DEFM &&
                          (declaration->kind == KIND_FIELD || !*declaration->scope);
}

static SymbolGroup *group_at(const Query *query, Place place) {
  EACH(SymbolGroup, group, query->groups)
    if (group_anchor_for(query->program, group, place))
      return group;
  return NULL;
}

// The group of each candidate that is in one.
static GPtrArray *candidate_groups(const Query *query, const Occurrence *occurrence) {
  GPtrArray *groups = arena_list(program_arena(query->program));
  EACH(const Symbol, candidate, occurrence->candidates) {
    SymbolGroup *group = group_at(query, symbol_declaration(candidate)->place);
    if (group)
      g_ptr_array_add(groups, group);
  }
  return groups;
}

static const Reason *doubt_about_string(const Query *query, const Occurrence *string) {
  bool may_look_up = query->in_tablegen && place_is_quoted(string->place);
  if (!place_is_tablegen(string->place))
    return may_look_up && globs_match(program_link_table(query->program)->emitters,
                                      string->place.source->path)
               ? REASON(BACK_END_MAY_LOOK_UP)
               : NULL;
  if (may_look_up)
    return candidate_groups(query, string)->len ? REASON(STRING_MAY_LOOK_UP) : NULL;
  return query->in_cxx ? REASON(STRING_MAY_BE_CXX) : NULL;
}

static const Reason *doubt_about_namesake(const Query *query, const Occurrence *occurrence) {
  const Occurrence *declaration = symbol_declaration(occurrence->symbol);
  if (query->in_cxx && occurrence->role == ROLE_DECLARATION && occurrence->reason)
    return occurrence->reason;
  bool is_generated = !program_owns(query->program, declaration->place) &&
                      g_str_has_suffix(declaration->place.source->path, ".inc");
  return is_generated && query->in_tablegen ? REASON(DECLARED_IN_GENERATED) : NULL;
}

// Why an occurrence outside the groups may be a use all the same; NULL if it cannot be.
static const Reason *doubt_about(const Query *query, const Occurrence *occurrence) {
  bool is_tablegen = place_is_tablegen(occurrence->place);
  switch (occurrence->role) {
  case ROLE_STRING:
    return doubt_about_string(query, occurrence);
  case ROLE_UNDECLARED:
    return query->in_tablegen || (query->in_cxx && !is_tablegen) ? occurrence->reason : NULL;
  case ROLE_UNCERTAIN:
    return candidate_groups(query, occurrence)->len ||
                   (is_tablegen && (query->in_tablegen || !query->in_cxx) &&
                    !occurrence->candidates)
               ? occurrence->reason
               : NULL;
  default:
    return occurrence->symbol ? doubt_about_namesake(query, occurrence) : NULL;
  }
}

static void confirm(Program *program, Reference *reference, SymbolGroup *group) {
  Arena *arena = program_arena(program);
  const Occurrence *occurrence = reference->occurrence;
  const Anchor *anchor = group_anchor_for(program, group, occurrence->place);
  const Reason *what = occurrence->role == ROLE_DECLARATION ? REASON(DECLARATION)
                       : occurrence->inferred
                           ? reason_new(arena, INFERRED_USE, occurrence->reason->text)
                           : REASON(USE);
  if (anchor->reason && occurrence->symbol && !group->successors)
    reference->reason = reason_new(arena, LINKED, what->text, anchor->reason->text);
  else
    reference->reason = anchor->reason ? anchor->reason : what;
  // An override that has lost its base is one more use of that.
  if (group->successors && reference->role == REFERENCE_DECLARATION)
    reference->role = REFERENCE_USE;
  reference->link = anchor->link;
  reference->groups = arena_list(arena);
  g_ptr_array_add(reference->groups, group);
}

static bool names_only_the_groups(const Query *query, const Occurrence *occurrence) {
  return occurrence->role == ROLE_UNCERTAIN && !place_is_tablegen(occurrence->place) &&
         occurrence->candidates && occurrence->candidates->len &&
         candidate_groups(query, occurrence)->len == occurrence->candidates->len;
}

static Reference *reference_at(const Query *query, const Occurrence *occurrence) {
  static const ReferenceRole roles[] = {[ROLE_DECLARATION] = REFERENCE_DECLARATION,
                                        [ROLE_STRING] = REFERENCE_STRING,
                                        [ROLE_COMMENT] = REFERENCE_COMMENT};
  Arena *arena = program_arena(query->program);
  Reference *reference = ARENA_KEEP(arena, Reference, .place = occurrence->place,
                                    .name = query->name, .role = roles[occurrence->role],
                                    .certainty = CERTAINTY_SURE, .occurrence = occurrence);
  SymbolGroup *group = group_at(query, occurrence->place);
  if (group) {
    confirm(query->program, reference, group);
  } else if (names_only_the_groups(query, occurrence)) {
    reference->groups = candidate_groups(query, occurrence);
    reference->reason = REASON(ALL_CANDIDATES_FOLLOW);
  } else if ((reference->reason = doubt_about(query, occurrence))) {
    reference->certainty = CERTAINTY_DOUBTFUL;
  } else if (!occurrence_is_code(occurrence)) {
    reference->certainty = CERTAINTY_MENTION;
    reference->reason = mention_reason((Setting)reference->role);
  } else {
    reference->certainty = CERTAINTY_NAMESAKE;
    reference->reason =
        occurrence->symbol
            ? reason_new(arena, NAMESAKE,
                         select_describe(arena, symbol_declaration(occurrence->symbol)))
        : occurrence->role == ROLE_LABEL ? REASON(OPERAND_LABEL)
                                         : REASON(ANOTHER_SYMBOL);
  }
  return reference;
}

static bool is_in_view(const Query *query, const Occurrence *occurrence) {
  Place place = occurrence->place;
  if (query->in_tablegen || query->in_cxx)
    return program_owns(query->program, place);
  // A loop's or a multiclass's body may lie in an included file, and so may a macro's.
  return g_hash_table_contains(query->homes, place.source) || group_at(query, place) ||
         (!place_is_tablegen(place) && candidate_groups(query, occurrence)->len);
}

static void add_code(const Query *query, Language language, GPtrArray *references) {
  bool is_wanted = query->in_tablegen || query->in_cxx;
  EACH(const SymbolGroup, group, query->groups)
    is_wanted |= group_has_language(group, language);
  if (!is_wanted)
    return;
  EACH(const Occurrence, occurrence,
       program_usage(query->program, query->name, language)->occurrences)
    if (place_is(occurrence->place, query->name) && is_in_view(query, occurrence))
      g_ptr_array_add(references, reference_at(query, occurrence));
}

// A target's `P` or `SP` is in thousands of files that have nothing to do with it.
static GPtrArray *confinement(const Query *query) {
  if (query->in_cxx || !query->in_tablegen || name_is_distinctive(query->name) ||
      program_settings(query->program)->is_hasty)
    return NULL;
  GPtrArray *reaches = arena_list(program_arena(query->program));
  EACH(const SymbolGroup, group, query->groups)
    EACH(const Symbol, symbol, group_meanings(query->program, group)) {
      Reach *reach = reach_of(query->program, symbol_declaration(symbol)->place.source->path);
      if (symbol->language == LANGUAGE_CXX || !reach_is_private(reach))
        return NULL;
      list_add_once(reaches, reach);
    }
  return program_paths(query->program, query->name, LANGUAGE_CXX)->len > MOST_FILES_FAR ? reaches
                                                                                        : NULL;
}

static bool is_looked_at(const Query *query, const char *path) {
  EACH(Reach, reach, query->reaches)
    if (reach_owns_path(reach, path))
      return true;
  return !query->reaches || (globs_match(program_link_table(query->program)->emitters, path));
}

static GPtrArray *sources_to_look_at(const Query *query, Language language) {
  GPtrArray *sources = arena_list(program_arena(query->program));
  EACH(const char, path, program_paths(query->program, query->name, language)) {
    const Source *source =
        is_looked_at(query, path) ? snapshot_read(program_snapshot(query->program), path) : NULL;
    if (source)
      g_ptr_array_add(sources, (Source *)source);
  }
  return sources;
}

// Nothing is bound, as the sweep will look at each of these words of code again.
static void add_near_cxx(const Query *query, GPtrArray *references) {
  Arena *arena = program_arena(query->program);
  EACH(const Source, source, sources_to_look_at(query, LANGUAGE_CXX))
    EACH(const CxxSighting, sighting,
         cxx_index_outline(program_cxx(query->program), source, query->name))
      g_ptr_array_add(references, reference_at(query, ARENA_KEEP(arena, Occurrence, sighting->place,
                                                                 sighting->role,
                                                                 .reason = REASON(NONE_IN_REACH))));
}

GPtrArray *references_written(Program *program, const GPtrArray *groups) {
  Arena *arena = program_arena(program);
  Query query = {.program = program,
                 .groups = groups,
                 .name = ((const SymbolGroup *)groups->pdata[0])->name,
                 .homes = arena_table(arena)};
  bool all_dangle = true;
  EACH(const SymbolGroup, group, groups) {
    all_dangle &= group->successors != NULL;
    EACH(const Anchor, anchor, group->anchors)
      g_hash_table_add(query.homes, (Source *)anchor->place.source);
    EACH(const Symbol, symbol, group_meanings(program, group))
      note_visibility(&query, symbol);
  }
  GPtrArray *references = arena_list(arena);
  add_code(&query, LANGUAGE_TABLEGEN, references);
  query.reaches = confinement(&query);
  if (query.reaches) {
    add_near_cxx(&query, references);
    EACH(Reference, reference, references)
      reference->has_namesakes = true;
  } else {
    add_code(&query, LANGUAGE_CXX, references);
  }
  if (all_dangle || (!query.in_tablegen && !query.in_cxx))
    return references;
  EACH(const Source, source, sources_to_look_at(&query, LANGUAGE_TEXT))
    EACH(const Place, place, word_places(arena, source_whole(source), query.name))
      g_ptr_array_add(references, ARENA_KEEP(arena, Reference, *place, query.name, REFERENCE_TEXT,
                                             CERTAINTY_MENTION, mention_reason(IN_TEXT),
                                             .has_namesakes = query.reaches));
  return references;
}

Finding reference_finding(const Reference *reference) {
  bool is_declaration = reference->role == REFERENCE_DECLARATION;
  return (Finding){(FindingKind)reference->certainty,
                   reference->place,
                   reference->name,
                   .reason = reference->reason,
                   .link = reference->link,
                   .setting = is_declaration ? IN_CODE : (Setting)reference->role,
                   .is_declaration = is_declaration};
}
