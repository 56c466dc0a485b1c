#include "refactor/follow/consult.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "links/home.h"
#include "tblgen/at-hand.h"
#include "tblgen/pack.h"

typedef struct {
  Answer answer;
  const Run *runs[2];
} Question;

typedef struct {
  Arena *arena;
  Program *programs[2];
  const Verdicts *verdicts;
  GPtrArray *doubts, *questions;
  Generators *generators;
} Consultation;

static bool sees(Program *program, const char *path, const char *output) {
  EACH(const char, file, cxx_graph_reach(program_graph(program), path))
    EACH(const CxxInclude, include, cxx_graph_includes(program_graph(program), file))
      if (path_ends_with(include->name, output))
        return true;
  return false;
}

static GPtrArray *doubts_about(const Consultation *consultation, const Recipe *recipe) {
  GPtrArray *doubts = arena_list(consultation->arena);
  const char *last = NULL;
  bool is_in_view = false;
  EACH(Finding, finding, consultation->doubts) {
    const char *path = finding->place.source->path;
    is_in_view = path == last ? is_in_view : sees(consultation->programs[0], path, recipe->output);
    last = path;
    if (is_in_view)
      g_ptr_array_add(doubts, finding);
  }
  return doubts;
}

static GPtrArray *edits_in(const Consultation *consultation, const TdRoot *root) {
  GPtrArray *edits = arena_list(consultation->arena);
  const Plan *plan = consultation->verdicts->plan;
  EACH(const Source, source, plan_sources(plan))
    EACH(Edit, edit, program_root_holds(root, source->path) ? plan_edits(plan, source) : NULL)
      g_ptr_array_add(edits, edit);
  return edits;
}

// The plan may edit the recipe too, as for the name of a combiner.
static const Recipe *recipe_after(const Consultation *consultation, const Recipe *recipe) {
  EACH(const Recipe, other,
       recipes_for_root(consultation->arena, consultation->programs[1], recipe->root))
    if (other->output == recipe->output)
      return other;
  return recipe;
}

static void ask_about(const Consultation *consultation, const TdRoot *root) {
  Arena *arena = consultation->arena;
  Program *program = consultation->programs[0];
  EACH(const Recipe, recipe, recipes_for_root(arena, program, root->path)) {
    const GPtrArray *doubts = doubts_about(consultation, recipe);
    bool is_known = globs_match(conventions_of(program)->back_ends, recipe->back_end);
    if ((is_known && doubts->len == 0) || !generators_have(consultation->generators, recipe))
      continue;
    Question *question =
        ARENA_KEEP(arena, Question, {root, recipe, edits_in(consultation, root), doubts});
    bool is_new[2] = {0};
    for (int side = 0; side < 2; side++)
      question->runs[side] =
          generators_plan(consultation->generators,
                          td_outline_root(arena, program_snapshot(consultation->programs[side]),
                                          (TdRootSpec){root->path, root->folders}),
                          side ? recipe_after(consultation, recipe) : recipe, &is_new[side]);
    if (is_new[0] && is_new[1])
      g_ptr_array_add(consultation->questions, question);
  }
}

static void answer(const Question *question, AnswerVisitor visit, void *context) {
  g_autoptr(Arena) scratch = arena_new();
  const char *texts[2] = {0};
  for (int side = 0; side < 2; side++) {
    const Run *run = question->runs[side];
    texts[side] = run->end == CHILD_SUCCEEDED ? unpack_text(scratch, run->packed) : NULL;
    if (!texts[side])
      return;
  }
  GPtrArray *renames = arena_list(scratch);
  GHashTable *seen = arena_string_table(scratch);
  EACH(const Edit, edit, question->answer.edits)
    if (g_hash_table_add(seen,
                         arena_printf(scratch, "%s %s", place_intern(edit->place), edit->text)))
      g_ptr_array_add(renames,
                      ARENA_KEEP(scratch, WordPair, place_intern(edit->place), edit->text));
  Answer whole = question->answer;
  whole.text = texts[0];
  whole.changes = word_changes(scratch, texts[0], texts[1], renames);
  visit(&whole, context);
}

void consult_generators(Program *before, Program *after, const Verdicts *verdicts,
                        AnswerVisitor visit, void *context) {
  g_autoptr(Arena) arena = arena_new();
  Consultation consultation = {arena,
                               {before, after},
                               verdicts,
                               arena_list(arena),
                               arena_list(arena),
                               generators_new(arena, before)};
  EACH(Finding, finding, verdicts->findings)
    if (finding->kind == FINDING_UNRESOLVED && !finding->link && !finding->is_caveat &&
        finding->setting == IN_CODE && language_of(finding->place.source->path) == LANGUAGE_CXX)
      g_ptr_array_add(consultation.doubts, finding);
  GPtrArray *edited = arena_list(arena);
  EACH(Source, source, plan_sources(verdicts->plan))
    if (language_of(source->path) == LANGUAGE_TABLEGEN)
      g_ptr_array_add(edited, source);
  EACH(const TdRoot, root, edited->len ? program_affected_roots(before, edited) : NULL)
    ask_about(&consultation, root);
  generators_perform(consultation.generators);
  EACH(const Question, question, consultation.questions)
    answer(question, visit, context);
}
