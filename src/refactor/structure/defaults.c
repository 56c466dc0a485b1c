// Drops what only repeats the value that is there already.
//   class Inst<int size = 4> { bit isCall = 0; }
//   def ADD : Inst<4> { let isCall = 0; }            def ADD : Inst;
//
// The evaluator shows each assignment and each argument as it is applied. One goes if it changes
// nothing, in any record of any root, so all can go at once.

#include "base/parallel.h"
#include "refactor/rewrite/erase.h"
#include "refactor/structure/parts.h"
#include "refactor/structure/scope.h"
#include "refactor/structure/steps.h"
#include "tblgen/variants.h"
#include "td-eval/evaluate.h"

typedef struct {
  Program *program;
  GHashTable *sources;
  GHashTable *effects; // TdNode * -> Effect *.
  GPtrArray *order;
  GHashTable *faults; // Why a root does not evaluate.
  GMutex lock;
} Survey;

typedef struct {
  TdSite site;
  bool changes;
} Effect;

static void note_effect(void *context, TdSite site, bool changes) {
  Survey *survey = context;
  if (!g_hash_table_contains(survey->sources, site.unit->file->source))
    return;
  HOLD_LOCK(&survey->lock);
  Effect *effect = g_hash_table_lookup(survey->effects, site.node);
  if (!effect) {
    effect = ARENA_KEEP(program_arena(survey->program), Effect, site);
    g_hash_table_insert(survey->effects, (TdNode *)site.node, effect);
    g_ptr_array_add(survey->order, effect);
  }
  effect->changes |= changes;
}

static void survey_root(void *root, void *context) {
  Survey *survey = context;
  g_autoptr(Arena) arena = arena_new();
  Diagnostics *faults = diagnostics_new(arena);
  EvOptions options = {
      .context = survey, .request = program_request(survey->program), .on_effect = note_effect};
  if (ev_evaluate(arena, root, options, faults) || is_variant(root))
    return;
  HOLD_LOCK(&survey->lock);
  const Diagnostic *fault = faults->items->pdata[0];
  g_hash_table_insert(survey->faults, root,
                      arena_printf(program_arena(survey->program), "%s", fault->message));
}

// No more is known of the files of such a root.
static void pass_over_broken(const Survey *survey, const GPtrArray *roots) {
  EACH(const TdRoot, root, roots) {
    const char *fault = g_hash_table_lookup(survey->faults, root);
    if (fault)
      diag_warn(program_diagnostics(survey->program), NOWHERE, DEFAULTS_NOT_JUDGED, root->path,
                fault);
    EACH(const TdUnit, unit, fault ? root->units : NULL)
      g_hash_table_remove(survey->sources, unit->file->source);
  }
}

// A value that is computed, or that a variable gives, may equal the default by chance.
static bool is_written_out(TdSite site) {
  for (const TdNode *node = site.node; node < site.node + site.node->size; node++) {
    bool is_value = node->kind == TD_IDENTIFIER && node->role != TD_AS_NAME;
    const TdDecl *decl = is_value ? td_slot(site.unit, node) : NULL;
    if (node->kind == TD_INSTANCE || node->kind == TD_OPERATION || node->kind == TD_ACCESS ||
        (decl && decl->kind >= TD_DECL_DEFSET && decl->kind <= TD_DECL_OPERATOR_VARIABLE))
      return false;
  }
  return true;
}

static bool is_idle(const Survey *survey, const Choice *choice, const TdNode *node) {
  const Effect *effect = g_hash_table_lookup(survey->effects, node);
  return effect && !effect->changes && is_written_out(effect->site) &&
         choice_takes(choice, effect->site);
}

// The variables of a block would outlive it, and a directive may part its braces.
static bool needs_block(const TdNode *let) {
  for (const TdNode *node = let; node < let + let->size; node++)
    if (node->kind == TD_DIRECTIVE || node->kind == TD_INCLUDE ||
        (node->kind == TD_DEFVAR && (td_parent(node) == let || td_parent(td_parent(node)) == let)))
      return true;
  return false;
}

static bool can_go(const Survey *survey, const Choice *choice, const TdNode *node) {
  if (!is_idle(survey, choice, node))
    return false;
  const TdNode *parent = td_parent(node);
  if (node->kind == TD_ASSIGNMENT)
    return td_sets_whole_field(node) &&
           (parent->kind != TD_LET || td_position(node) || !needs_block(parent));
  // Values of a class are one record only if their arguments are written alike.
  if (parent->kind != TD_PARENT)
    return false;
  for (const TdNode *later = node; node->kind != TD_NAMED_ARGUMENT && (later = td_next(later));)
    if (later->kind != TD_NAMED_ARGUMENT && !is_idle(survey, choice, later))
      return false;
  return true;
}

Program *step_drop_defaults(Program *program, const Step *step, Verdicts *verdicts) {
  Arena *arena = program_arena(program);
  Choice choice = choice_of(program, step);
  if (diagnostics_failed(program_diagnostics(program)))
    return program;
  Survey survey = {program, arena_table(arena), arena_table(arena), arena_list(arena),
                   arena_table(arena)};
  GPtrArray *sources = arena_list(arena);
  EACH(const Place, range, choice.ranges)
    if (g_hash_table_add(survey.sources, (Source *)range->source))
      g_ptr_array_add(sources, (Source *)range->source);
  const GPtrArray *roots = variants_of(program, program_affected_roots(program, sources));
  parallel_each("Evaluating", roots, survey_root, &survey);
  pass_over_broken(&survey, roots);
  GPtrArray *places = arena_list(arena);
  EACH(const Effect, effect, survey.order)
    if (g_hash_table_contains(survey.sources, effect->site.unit->file->source) &&
        can_go(&survey, &choice, effect->site.node))
      g_ptr_array_add(places, place_keep(arena, site_place(effect->site)));
  if (places->len == 0)
    diag_note(program_diagnostics(program), NOWHERE, NO_DEFAULT_REPEATED, step->name);
  Draft draft = draft_new(program);
  erase(&draft, places);
  return draft_finish(&draft, step, REASON(REPEATS_DEFAULT), verdicts);
}
