#include "refactor/follow/learn.h"

#include "base/name-parts.h"
#include "base/patterns.h"
#include "refactor/follow/consult.h"

#include <string.h>

typedef struct {
  const TdRoot *root;
  Derived derived; // Without its home.
} Lesson;

typedef struct {
  Arena *arena;
  Lessons *lessons;
  GHashTable *judged; // The names that a row has dealt with.
} Learner;

// The edit whose old text makes up most of the word, or else the first.
static const Edit *cause_of(const Answer *answer, const char *word) {
  g_autoptr(GString) whole = name_fold(g_string_new(""), word, strlen(word));
  g_autoptr(GString) part = g_string_new("");
  const Edit *best = answer->edits->pdata[0];
  size_t longest = 0;
  EACH(const Edit, edit, answer->edits) {
    name_fold(g_string_truncate(part, 0), place_text(edit->place), edit->place.length);
    if (part->len > longest && strstr(whole->str, part->str)) {
      best = edit;
      longest = part->len;
    }
  }
  return best;
}

static Derived *add_lesson(const Learner *learner, const Answer *answer, const WordPair *pair,
                           LinkRow row, const char *scope) {
  Arena *arena = learner->arena;
  row.id = intern_string("generator");
  row.outputs = arena_list(arena);
  g_ptr_array_add(row.outputs, (char *)answer->recipe->output);
  const Edit *cause = cause_of(answer, pair->old);
  Lesson *lesson = ARENA_KEEP(arena, Lesson, answer->root,
                              {.row = arena_copy(arena, &row, sizeof row),
                               .old = pair->old,
                               .new = pair->new ? pair->new : intern_string(DERIVED_UNKNOWN_NAME),
                               .scopes = scope ? arena_list(arena) : NULL,
                               .record = place_intern(cause->place),
                               .origin = cause->place,
                               .step = cause->step});
  if (scope)
    g_ptr_array_add(lesson->derived.scopes, (char *)intern_string(scope));
  if (!pair->new)
    lesson->derived.doubt = reason_new(arena, NO_LONGER_GENERATED, answer->recipe->output);
  g_ptr_array_add(learner->lessons->names, lesson);
  return &lesson->derived;
}

static void learn_declared(const Learner *learner, const Answer *answer, const WordPair *pair,
                           const CxxSighting *declaration) {
  if (declaration->kind == KIND_METHOD || declaration->kind == KIND_MEMBER) {
    // The hand-written class that derives from it is the one that C++ names.
    add_lesson(learner, answer, pair, (LinkRow){.kind = LINK_MEMBER}, declaration->scope);
    return;
  }
  LinkRow row = {.kind = LINK_GENERATED};
  add_lesson(learner, answer, pair, row, *declaration->home ? declaration->home : NULL);
  if (declaration->scope != declaration->home)
    add_lesson(learner, answer, pair, row, declaration->scope);
}

// The line as a row's `macro`, if the word is an argument of a macro's call there; else NULL.
static const char *macro_around(Arena *arena, const CxxSighting *sighting) {
  Place word = sighting->place;
  Place line = source_line(word.source, place_line(word));
  const char *call = arena_printf(
      arena, "%s@%s\n", place_copy(arena, place_between(word.source, line.offset, word.offset)),
      place_copy(arena, place_between(word.source, place_end(word), place_end(line))));
  return sighting->is_argument && pattern_matches("\\A\\s*[A-Z_][A-Z_\\d]*\\(.*\\)\\s*$", call)
             ? call
             : NULL;
}

// As in a list that is included between the braces of an enum, and in `#ifdef GET_X_DECL`.
static bool is_listed(Arena *arena, const CxxSighting *sighting) {
  Place line = source_line(sighting->place.source, place_line(sighting->place));
  const char *pattern = arena_printf(arena, "\\A\\s*(#.*|%s\\s*(=.*)?,\\s*(//.*)?)\\z",
                                     place_intern(sighting->place));
  return !sighting->block && g_regex_match_simple(pattern, place_copy(arena, line), G_REGEX_RAW, 0);
}

// What the includer's macro does with its argument is not known, so a hand-written declaration of
// that is only reported.
static void learn_undeclared(const Learner *learner, const Answer *answer, const WordPair *pair,
                             const CxxSighting *use) {
  Arena *arena = learner->arena;
  const char *macro = macro_around(arena, use);
  if (macro)
    add_lesson(learner, answer, pair, (LinkRow){.kind = LINK_GENERATED, .macro = macro}, NULL);
  if (macro || is_listed(arena, use))
    add_lesson(learner, answer, pair, (LinkRow){.kind = LINK_GENERATED}, NULL);
  if (is_listed(arena, use))
    return;
  Derived *demand = add_lesson(learner, answer, pair, (LinkRow){.kind = LINK_DEMANDED},
                               use->in_class || use->is_member_access ? "*" : NULL);
  if (use->qualifier) {
    demand->old = intern_string(arena_printf(arena, "%s::%s", use->qualifier, demand->old));
    demand->new = intern_string(arena_printf(arena, "%s::%s", use->qualifier, demand->new));
  }
  if (macro && !demand->doubt)
    demand->doubt = reason_new(arena, ARGUMENT_IN_GENERATED, answer->recipe->output);
}

static void learn_pair(const Learner *learner, const Answer *answer, const WordPair *pair,
                       const GPtrArray *sightings) {
  const CxxSighting *use = NULL;
  g_autoptr(GHashTable) scopes = g_hash_table_new(NULL, NULL);
  bool is_local = false;
  EACH(const CxxSighting, sighting, sightings) {
    is_local |= sighting->kind && sighting->function;
    if (cxx_declares_nonlocal(sighting) && g_hash_table_add(scopes, (char *)sighting->scope))
      learn_declared(learner, answer, pair, sighting);
    use = use || sighting->role != ROLE_UNDECLARED ? use : sighting;
  }
  if (use && !is_local && g_hash_table_size(scopes) == 0)
    learn_undeclared(learner, answer, pair, use);
}

static void learn_from(const Answer *answer, void *context) {
  const Learner *learner = context;
  EACH(Finding, doubt, answer->doubts)
    if (g_hash_table_contains(answer->changes.kept, doubt->name))
      g_hash_table_add(learner->lessons->kept, place_keep(learner->arena, doubt->place));
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *names = arena_string_table(scratch);
  EACH(const WordPair, pair, answer->changes.pairs)
    if (!g_hash_table_contains(learner->judged, pair->old))
      g_hash_table_add(names, (char *)pair->old);
  if (g_hash_table_size(names) == 0)
    return;
  const Source *source =
      source_new(scratch, answer->recipe->output, answer->text, strlen(answer->text));
  GHashTable *by_name = arena_table(scratch);
  EACH(CxxSighting, sighting, cxx_outline_among(scratch, source, names))
    g_ptr_array_add(table_list(scratch, by_name, place_intern(sighting->place)), sighting);
  EACH(const WordPair, pair, answer->changes.pairs)
    learn_pair(learner, answer, pair, g_hash_table_lookup(by_name, pair->old));
}

const Lessons *lessons_learn(Program *before, Program *after, const Verdicts *verdicts) {
  Arena *arena = program_arena(before);
  Learner learner = {arena, ARENA_KEEP(arena, Lessons, arena_list(arena), place_table(arena)),
                     arena_table(arena)};
  EACH(const Finding, finding, verdicts->findings)
    if (finding->link && finding->setting == IN_CODE && finding->kind != FINDING_NAMESAKE)
      g_hash_table_add(learner.judged, (char *)finding->name);
  consult_generators(before, after, verdicts, learn_from, &learner);
  return learner.lessons;
}

void lessons_derive(const Lessons *lessons, Deriver *deriver) {
  EACH(const Lesson, lesson, lessons ? lessons->names : NULL) {
    Derived derived = lesson->derived;
    derived.home = home_of(deriver->program, lesson->root, NULL);
    g_ptr_array_extend(deriver->derived, derived_in_hosts(deriver->program, derived), NULL, NULL);
  }
}

void lessons_settle(const Lessons *lessons, Verdicts *verdicts) {
  EACH(Finding, finding, verdicts->findings)
    if (finding->kind == FINDING_UNRESOLVED && finding->reason->id == REASON_LEFT_IN_CODE &&
        g_hash_table_contains(lessons->kept, &finding->place)) {
      finding->kind = FINDING_NAMESAKE;
      finding->reason = REASON(STILL_GENERATED);
    }
}
