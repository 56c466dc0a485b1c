#include "refactor/follow/classify.h"

#include "refactor/follow/prose.h"
#include "refactor/select/select.h"

#include <string.h>

// What kinds of symbols are being renamed, which decides what else could be a use of them.
typedef struct {
  bool in_tablegen, in_cxx; // Only symbols that other files can see count for these.
} Reach;

typedef struct {
  Program *program;
  Verdicts *verdicts;
  const char *name;
  GPtrArray *renamings; // Those of this name.
  Reach reach;
  bool is_applied;
  GHashTable *homes; // The files that have an anchor.
} Classifier;

static bool is_kind(const Occurrence *declaration, const char *kind) {
  return !strcmp(declaration->kind, kind);
}

static void extend_reach(Reach *reach, const Symbol *symbol) {
  const Occurrence *declaration = symbol_declaration(symbol);
  if (symbol->language == LANGUAGE_CXX) {
    reach->in_cxx |= !declaration->is_local;
    return;
  }
  reach->in_tablegen |= !is_kind(declaration, "argument") && !is_kind(declaration, "variable") &&
                        !is_kind(declaration, "defm") &&
                        (is_kind(declaration, "field") || !*declaration->scope);
}

static const Renaming *renaming_at(const Classifier *classifier, Place place,
                                   const Anchor **anchor) {
  EACH(const Renaming, renaming, classifier->renamings)
    if ((*anchor = group_anchor_for(classifier->program, renaming->group, place)))
      return renaming;
  return NULL;
}

typedef struct {
  unsigned renamed;
  const char *new_name; // Set if all the candidates get this one.
} Tally;

static Tally tally_candidates(const Classifier *classifier, const Occurrence *occurrence) {
  Tally tally = {0};
  bool agree = true;
  EACH(const Symbol, candidate, occurrence->candidates) {
    const Anchor *anchor = NULL;
    const Renaming *renaming =
        renaming_at(classifier, symbol_declaration(candidate)->place, &anchor);
    agree &= renaming && (!tally.new_name || tally.new_name == renaming->new_name);
    tally.renamed += renaming != NULL;
    tally.new_name = renaming ? renaming->new_name : tally.new_name;
  }
  tally.new_name = agree ? tally.new_name : NULL;
  return tally;
}

static const char *doubt_about_string(const Classifier *classifier, const Occurrence *string,
                                      Language language) {
  Reach reach = classifier->reach;
  if (language == LANGUAGE_CXX)
    return reach.in_tablegen && place_is_quoted(string->place) &&
                   globs_match(program_link_table(classifier->program)->emitters,
                               string->place.source->path)
               ? "a TableGen back end may look it up by this string"
               : NULL;
  if (reach.in_cxx && !(reach.in_tablegen && place_is_quoted(string->place)))
    return "this string may become C++ that uses it";
  if (!reach.in_tablegen || tally_candidates(classifier, string).renamed == 0)
    return NULL;
  return place_is_quoted(string->place) ? "this string may be used to look it up" : NULL;
}

static const char *doubt_about_namesake(const Classifier *classifier,
                                        const Occurrence *occurrence) {
  const Occurrence *declaration = symbol_declaration(occurrence->symbol);
  if (classifier->reach.in_cxx && occurrence->role == ROLE_DECLARATION && occurrence->reason)
    return occurrence->reason;
  bool is_generated = !program_owns(classifier->program, declaration->place) &&
                      g_str_has_suffix(declaration->place.source->path, ".inc");
  return is_generated && classifier->reach.in_tablegen ? "it is declared in generated code" : NULL;
}

// Why an occurrence that is not edited may be a use all the same; NULL if it cannot be.
static const char *doubt_about(const Classifier *classifier, const Occurrence *occurrence,
                               Language language) {
  Reach reach = classifier->reach;
  bool is_tablegen = language == LANGUAGE_TABLEGEN;
  switch (occurrence->role) {
  case ROLE_STRING:
    return doubt_about_string(classifier, occurrence, language);
  case ROLE_UNDECLARED:
    return reach.in_tablegen || (reach.in_cxx && !is_tablegen) ? occurrence->reason : NULL;
  case ROLE_UNCERTAIN:
    return tally_candidates(classifier, occurrence).renamed ||
                   (is_tablegen && (reach.in_tablegen || !reach.in_cxx) && !occurrence->candidates)
               ? occurrence->reason
               : NULL;
  default:
    return occurrence->symbol ? doubt_about_namesake(classifier, occurrence) : NULL;
  }
}

static const char *reason_for_edit(Arena *arena, const Occurrence *occurrence,
                                   const Anchor *anchor) {
  const char *what = occurrence->role == ROLE_DECLARATION ? "declaration"
                     : occurrence->inferred ? arena_printf(arena, "use: %s", occurrence->reason)
                                            : "use";
  if (!anchor->reason)
    return what;
  return occurrence->symbol ? arena_printf(arena, "%s, linked as %s", what, anchor->reason)
                            : anchor->reason;
}

static Finding judge(const Classifier *classifier, const Occurrence *occurrence,
                     Language language) {
  Arena *arena = program_arena(classifier->program);
  Finding finding = {FINDING_EDIT, occurrence->place, classifier->name};
  const Anchor *anchor = NULL;
  const Renaming *renaming = renaming_at(classifier, occurrence->place, &anchor);
  if (renaming) {
    finding.text = renaming->new_name;
    finding.link = anchor->link;
    finding.reason =
        renaming->successors ? anchor->reason : reason_for_edit(arena, occurrence, anchor);
  } else if (language == LANGUAGE_CXX && occurrence->role == ROLE_UNCERTAIN &&
             tally_candidates(classifier, occurrence).new_name) {
    finding.text = tally_candidates(classifier, occurrence).new_name;
    finding.reason = "use: all that it can name gets this name";
  } else if ((finding.reason = doubt_about(classifier, occurrence, language))) {
    finding.kind = FINDING_UNRESOLVED;
  } else if (occurrence->role == ROLE_STRING) {
    finding.kind = FINDING_MENTION;
    finding.reason = "in a string";
  } else {
    finding.kind = FINDING_NAMESAKE;
    finding.reason = occurrence->symbol
                         ? select_describe(arena, symbol_declaration(occurrence->symbol))
                     : occurrence->role == ROLE_LABEL ? "an operand label"
                                                      : "another symbol";
  }
  return finding;
}

static bool is_in_view(const Classifier *classifier, Place place) {
  if (classifier->reach.in_tablegen || classifier->reach.in_cxx)
    return program_owns(classifier->program, place);
  if (g_hash_table_contains(classifier->homes, place.source))
    return true;
  // A loop's or a multiclass's body may lie in an included file.
  const Anchor *anchor = NULL;
  return renaming_at(classifier, place, &anchor);
}

static void classify_occurrence(const Classifier *classifier, const Occurrence *occurrence,
                                Language language, const char *proposal) {
  Place place = occurrence->place;
  if (occurrence->role == ROLE_COMMENT) {
    prose_add(classifier->verdicts, place, IN_COMMENT, proposal, classifier->is_applied);
    return;
  }
  Finding finding = judge(classifier, occurrence, language);
  finding.setting = occurrence_is_code(occurrence) ? IN_CODE : IN_STRING;
  finding.is_quiet =
      classifier->is_applied && finding.kind != FINDING_EDIT && finding.kind != FINDING_UNRESOLVED;
  verdicts_add(classifier->verdicts, finding);
  if (finding.text && occurrence->role == ROLE_DECLARATION && occurrence->reason)
    diag_warn(program_diagnostics(classifier->program), place, "'%s' is renamed here alone, but %s",
              classifier->name, occurrence->reason);
}

static void classify_name(const Classifier *classifier) {
  Program *program = classifier->program;
  bool is_local = !classifier->reach.in_tablegen && !classifier->reach.in_cxx;
  const char *proposal = ((const Renaming *)classifier->renamings->pdata[0])->new_name;
  GPtrArray *usages = arena_list(program_arena(program));
  for (Language language = LANGUAGE_TABLEGEN; language <= LANGUAGE_CXX; language++)
    EACH(const Renaming, renaming, classifier->renamings)
      if (!is_local || group_has_language(renaming->group, language))
        list_add_once(usages, program_usage(program, classifier->name, language));
  EACH(const Usage, usage, usages)
    EACH(const Occurrence, occurrence, usage->occurrences)
      if (place_is(occurrence->place, classifier->name) &&
          is_in_view(classifier, occurrence->place))
        classify_occurrence(classifier, occurrence, usage->language, proposal);
  if (!is_local && !classifier->is_applied)
    prose_add_texts(program, classifier->name, proposal, classifier->verdicts);
}

const Renaming *renaming_of(Program *program, const GPtrArray *renamings, const char *name,
                            Place place) {
  EACH(const Renaming, renaming, renamings)
    if (renaming->group->name == name && group_anchor_for(program, renaming->group, place))
      return renaming;
  return NULL;
}

void renamings_complete(Program *program, GPtrArray *renamings) {
  Arena *arena = program_arena(program);
  GPtrArray *groups = arena_list(arena);
  EACH(const Renaming, renaming, renamings)
    if (!renaming->successors)
      g_ptr_array_add(groups, renaming->group);
  groups_complete(program, groups);
  EACH(const Renaming, renaming, renamings)
    EACH(const Link, link, renaming->group->links)
      EACH(const DerivedName, derived, link->derived) {
        const char *old = arena_printf(arena, "%s%s", derived->prefix, renaming->group->name);
        const char *new = arena_printf(arena, "%s%s", derived->prefix, renaming->new_name);
        g_ptr_array_add(renamings,
                        ARENA_KEEP(arena, Renaming, renaming->step,
                                   group_new(program, old, derived->anchor), intern_string(new)));
      }
}

void classify_renamings(Program *program, const GPtrArray *renamings, Verdicts *verdicts) {
  GHashTable *by_name = arena_table(program_arena(program));
  EACH(Renaming, renaming, renamings)
    g_ptr_array_add(table_list(program_arena(program), by_name, renaming->group->name), renaming);
  EACH(const Renaming, first, renamings) {
    GPtrArray *alike = g_hash_table_lookup(by_name, first->group->name);
    if (alike->pdata[0] != first)
      continue;
    Classifier classifier = {
        program, verdicts,           first->group->name,
        alike,   .is_applied = true, .homes = arena_table(program_arena(program))};
    EACH(const Renaming, renaming, alike) {
      EACH(const Anchor, anchor, renaming->group->anchors)
        g_hash_table_add(classifier.homes, (Source *)anchor->place.source);
      classifier.is_applied &= renaming->successors != NULL;
      EACH(const Symbol, symbol,
           renaming->successors ? renaming->successors : group_symbols(program, renaming->group))
        extend_reach(&classifier.reach, symbol);
    }
    classify_name(&classifier);
  }
}
