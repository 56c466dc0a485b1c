#include "verify/proof.h"

#include "base/parallel.h"
#include "program/cover.h"
#include "program/evaluations.h"
#include "program/respelling.h"
#include "repo/change.h"
#include "tblgen/recipes.h"
#include "tblgen/variants.h"
#include "td-eval/text.h"
#include "verify/equal.h"
#include "verify/kept.h"
#include "verify/partners.h"

#include <string.h>

typedef struct {
  Arena *arena;
  Program *program;
  const TdRoot *before, *after;
  const Plan *plan; // NULL if the records are meant to change.
  bool is_nfc;
  Diagnostics *diagnostics;
  Proof *proof; // NULL if none could be made.
  unsigned records_of_first_include;
  Respelling *respelling; // May be NULL.
  KeptQuery kept;         // Has a stage if the records must stay.
  const GPtrArray *classes;
} Trial;

static GPtrArray *stated_defs(Arena *arena, const Evaluation *evaluation) {
  GPtrArray *defs = arena_list(arena);
  EACH(EvRecord, def, evaluation->defs)
    if (!def->is_instance)
      g_ptr_array_add(defs, def);
  return defs;
}

// A rename makes the same records in the same order.
static void prove_equal(Trial *trial, Arena *arena, const GPtrArray *before,
                        const GPtrArray *after) {
  Comparison *comparison = comparison_new(arena, trial->plan);
  guint count = MIN(before->len, after->len);
  for (guint i = 0; i < count; i++)
    comparison_pair(comparison, before->pdata[i], after->pdata[i]);
  for (guint i = 0; i < MAX(before->len, after->len); i++) {
    const EvRecord *record = (i < before->len ? before : after)->pdata[i];
    const char *difference = i < count ? comparison_difference(comparison, record, after->pdata[i])
                             : i < before->len ? "it is no longer made"
                                               : "it was not made before";
    if (!difference)
      continue;
    trial->diagnostics->step = plan_step_within(trial->plan, ev_step_place(record->steps));
    diag_refuse(trial->diagnostics, ev_step_place(record->steps), RECORD_WOULD_CHANGE,
                ev_text(record->name), trial->before->path, difference);
    diag_note(trial->diagnostics, NOWHERE, SEE_WHY);
    return;
  }
  trial->proof->respelled = arena_list(trial->arena);
  g_ptr_array_extend(trial->proof->respelled, (GPtrArray *)comparison_respelled_fields(comparison),
                     NULL, NULL);
}

// `what` has happened to the record.
static void add_name(Trial *trial, GPtrArray *names, const EvRecord *record, const char *what) {
  Place place = ev_step_place(record->steps);
  g_ptr_array_add(names, record->is_anonymous
                             ? arena_printf(trial->arena, "%s (%s:%u)", ev_text(record->name),
                                            place.source->path, place_line(place))
                             : arena_printf(trial->arena, "%s", ev_text(record->name)));
  if (trial->is_nfc && !diagnostics_failed(trial->diagnostics))
    diag_refuse(trial->diagnostics, place, NFC_RECORD_CHANGES, ev_text(record->name),
                trial->before->path, what);
}

static void list_changes(Trial *trial, Arena *arena, const GPtrArray *before,
                         const GPtrArray *after) {
  GHashTable *partners = partners_of(arena, before, after);
  Proof *proof = trial->proof;
  Comparison *comparison = comparison_new(arena, NULL);
  comparison_pass_over(comparison, trial->classes);
  EACH(const EvRecord, was, before)
    if (g_hash_table_contains(partners, was))
      comparison_pair(comparison, was, g_hash_table_lookup(partners, was));
    else
      add_name(trial, proof->removed, was, "it is no longer made");
  EACH(const EvRecord, is, after) {
    const EvRecord *was = g_hash_table_lookup(partners, is);
    const char *difference =
        was ? comparison_difference(comparison, was, is) : "it was not made before";
    if (difference)
      add_name(trial, was ? proof->changed : proof->added, is, difference);
  }
  if (diagnostics_failed(trial->diagnostics))
    diag_note(trial->diagnostics, NOWHERE, NFC_TOTALS, proof->added->len, proof->removed->len,
              proof->changed->len);
}

static bool is_edited(void *plan, Place token) { return plan_edit_within(plan, token); }

// Tracing only the edited tokens is quicker than tracing all, but is of no use to anyone else.
static Evaluated evaluate_before(const Trial *trial, Arena *arena) {
  const Evaluated *stored = trial->plan
                                ? evaluation_at_hand(trial->program, arena, trial->before)
                                : evaluation_of(trial->program, arena, trial->before, TRACE_NONE);
  if (stored)
    return *stored;
  Diagnostics *faults = diagnostics_new(arena);
  EvOptions options = {is_edited, (Plan *)trial->plan, .request = program_request(trial->program)};
  return (Evaluated){ev_evaluate(arena, trial->before, options, faults), faults};
}

// Such a root may well build, and the operator may compute with any name that the change touches.
static bool refuse_unknown_operator(Trial *trial) {
  EACH(const TdFault, fault, trial->before->faults) {
    if (!fault->is_unknown_operator)
      continue;
    diag_refuse(trial->diagnostics, fault->place, UNKNOWN_OPERATOR, fault->message);
    diag_note(trial->diagnostics, NOWHERE, OPERATOR_STOPS_PROOF, trial->before->path);
    return true;
  }
  return false;
}

static Proof *equality(Arena *arena, const char *root, unsigned records, GPtrArray *respelled) {
  return ARENA_KEEP(arena, Proof, root, true, records, respelled ? respelled : arena_list(arena));
}

// The root as it was may be enough.
static bool is_spared(Trial *trial, Arena *arena, const Evaluation *before) {
  GPtrArray *sources = arena_list(arena);
  EACH(const TdUnit, unit, trial->before->units)
    g_ptr_array_add(sources, (Source *)unit->file->source);
  if (!trial->respelling ||
      !respelling_spares(trial->respelling, sources, record_names_from(arena, before)))
    return false;
  trial->proof = equality(trial->arena, trial->before->path, before->defs->len, NULL);
  trial->records_of_first_include = before->defs_of_first_include;
  return true;
}

static void run_trial(void *item, void *unused) {
  (void)unused;
  Trial *trial = item;
  if (refuse_unknown_operator(trial))
    return;
  g_autoptr(Arena) arena = arena_new();
  Evaluated old = evaluate_before(trial, arena);
  const Evaluation *before = old.evaluation;
  if (!before) {
    const Diagnostic *fault = old.faults->items->pdata[0];
    diag_warn(trial->diagnostics, NOWHERE, NO_PROOF, trial->before->path);
    // A change that mends the root has no records to keep.
    if (!evaluation_of(trial->program, arena, trial->after, TRACE_NONE)->evaluation)
      diagnostics_mark_gap(trial->diagnostics);
    diag_note(trial->diagnostics, fault->place, CAUSE, fault->message);
    return;
  }
  if (is_spared(trial, arena, before))
    return;
  const Evaluated *new = evaluation_of(trial->program, arena, trial->after, TRACE_NONE);
  const Evaluation *after = new->evaluation;
  if (!after) {
    diag_refuse(trial->diagnostics, NOWHERE, WOULD_NOT_EVALUATE, trial->before->path);
    EACH(const Diagnostic, fault, new->faults->items)
      diag_note(trial->diagnostics, fault->place, CAUSE, fault->message);
    return;
  }
  trial->proof = ARENA_NEW(trial->arena, Proof);
  *trial->proof = (Proof){trial->before->path,
                          trial->plan != NULL,
                          after->defs->len,
                          .added = arena_list(trial->arena),
                          .removed = arena_list(trial->arena),
                          .changed = arena_list(trial->arena)};
  trial->records_of_first_include = after->defs_of_first_include;
  KeptQuery query = {
      trial->kept.stage,          trial->kept.conventions,  trial->kept.recipes, before, after,
      stated_defs(arena, before), stated_defs(arena, after)};
  if (query.stage)
    kept_check(arena, &query, trial->diagnostics);
  else
    (trial->plan ? prove_equal : list_changes)(trial, arena, query.old, query.new);
}

static int larger_first(const void *a, const void *b) {
  return (int)(*(Trial *const *)b)->before->records->len -
         (int)(*(Trial *const *)a)->before->records->len;
}

// The step of all the edits in a root; 0 if there are several.
static unsigned step_within(const Plan *plan, const TdRoot *root) {
  unsigned step = 0;
  EACH(const TdUnit, unit, plan ? root->units : NULL)
    EACH(const Edit, edit, plan_edits(plan, unit->file->source)) {
      if (step && edit->step && edit->step != step)
        return 0;
      step = edit->step ? edit->step : step;
    }
  return step;
}

// One comparison of two programs.
typedef struct {
  Program *before, *after;
  const Plan *plan; // NULL unless it renames.
  bool is_nfc;
  const KeptStage *kept;    // May be NULL.
  const GPtrArray *classes; // Those that records may gain or lose.
  bool is_midway;           // A tree between two steps need not evaluate.
  Arena *arena;
  GPtrArray *sources;     // The changed TableGen files, as they were.
  Respelling *respelling; // May be NULL.
  GPtrArray *proofs;
} Stage;

// Adds a proof for each root that was set aside, or else adds that root to the list.
static void prove_bystanders(const Stage *stage, GPtrArray *roots) {
  TdProject *project = program_td(stage->before);
  GPtrArray *aside = arena_list(stage->arena);
  EACH(TdRootOutline, outline, program_affected_outlines(stage->before, stage->sources))
    if (td_project_sets_aside(project, outline->spec.path))
      g_ptr_array_add(aside, outline);
  GHashTable *covers = covers_of_outlines(stage->before, aside);
  GPtrArray *unproved = arena_list(stage->arena);
  EACH(TdRootOutline, outline, aside) {
    TdRootOutline *cover = g_hash_table_lookup(covers, outline);
    GPtrArray *outer = arena_list(stage->arena);
    g_ptr_array_add(outer, cover ? cover : outline);
    const RecordNames *names =
        stage->respelling ? record_names_of(stage->before, outer)->pdata[0] : NULL;
    if (names && !names->has_variants &&
        respelling_spares(stage->respelling, (cover ? cover : outline)->sources, names))
      g_ptr_array_add(stage->proofs,
                      equality(stage->arena, outline->spec.path,
                               cover ? names->records_of_first_include : names->records, NULL));
    else
      g_ptr_array_add(unproved, outline);
  }
  g_ptr_array_extend(roots, td_project_bind(project, unproved), NULL, NULL);
}

static void run_trials(const Stage *stage, const GPtrArray *roots, GHashTable *trials) {
  GPtrArray *queue = arena_list(stage->arena);
  ListCursor new_roots = {
      td_project_rebind(program_td(stage->after), program_td(stage->before), roots)};
  EACH(const TdRoot, root, roots) {
    Trial *trial = g_hash_table_lookup(trials, root);
    trial->after = list_next(&new_roots);
    g_ptr_array_add(queue, trial);
  }
  g_ptr_array_sort(queue, larger_first);
  parallel_each("Proving", queue, run_trial, NULL);
}

// A covered root needs a trial of its own only if its cover has no proof.
static GHashTable *try_roots(const Stage *stage, const GPtrArray *roots) {
  GHashTable *trials = arena_table(stage->arena);
  EACH(TdRoot, root, roots) {
    Arena *own = arena_child(stage->arena);
    g_hash_table_insert(
        trials, root,
        ARENA_KEEP(stage->arena, Trial, own, stage->before, root, .plan = stage->plan,
                   .is_nfc = stage->is_nfc, .diagnostics = diagnostics_new(own),
                   .respelling = stage->respelling,
                   .kept = {stage->kept, &program_link_table(stage->before)->conventions,
                            stage->kept ? recipes_for_root(own, stage->before, root->path) : NULL},
                   .classes = stage->classes));
  }
  GHashTable *covers = covers_of_roots(stage->before, stage->plan ? roots : NULL);
  run_trials(stage, uncovered(stage->arena, roots, covers), trials);
  GPtrArray *rest = arena_list(stage->arena);
  EACH(TdRoot, root, roots) {
    Trial *trial = g_hash_table_lookup(trials, root);
    const Trial *cover = g_hash_table_lookup(trials, g_hash_table_lookup(covers, root));
    if (cover && cover->proof && !diagnostics_failed(cover->diagnostics))
      trial->proof = equality(stage->arena, root->path, cover->records_of_first_include,
                              cover->proof->respelled);
    else if (cover)
      g_ptr_array_add(rest, root);
  }
  run_trials(stage, rest, trials);
  return trials;
}

static void prove_stage(Stage stage, GPtrArray *proofs) {
  Program *before = stage.before;
  Program *after = stage.after;
  const Plan *plan = stage.plan;
  Arena *arena = stage.arena = program_arena(before);
  if (diagnostics_failed(program_diagnostics(before)))
    return;
  stage.sources = arena_list(arena);
  stage.proofs = arena_list(arena);
  EACH(const FileChange, file,
       change_files(arena, &(Change){program_snapshot(before), program_snapshot(after)}))
    if (file->before && language_of(file->before->path) == LANGUAGE_TABLEGEN)
      g_ptr_array_add(stage.sources, (Source *)file->before);
  stage.respelling = plan ? respelling_find(before, after, stage.sources) : NULL;
  GPtrArray *roots = program_affected_roots(before, stage.sources);
  prove_bystanders(&stage, roots);
  roots = variants_of(before, roots);
  GHashTable *trials = try_roots(&stage, roots);

  g_autoptr(GHashTable) proved = g_hash_table_new(NULL, NULL);
  EACH(const TdRoot, root, roots) {
    const Trial *trial = g_hash_table_lookup(trials, root);
    if (trial->proof && g_hash_table_add(proved, (char *)root->path))
      g_ptr_array_add(proofs, trial->proof);
  }
  g_ptr_array_extend(proofs, stage.proofs, NULL, NULL);
  EACH(const TdRoot, root, roots) {
    const Trial *trial = g_hash_table_lookup(trials, root);
    // A root may evaluate only with some macros, or only without.
    if (stage.is_midway && !trial->proof)
      continue;
    bool is_excused =
        !trial->proof && (is_variant(root) || g_hash_table_contains(proved, root->path));
    program_diagnostics(before)->step = stage.kept ? stage.kept->step : step_within(plan, root);
    // The roots that share a file would all repeat its fault.
    if (!diagnostics_failed(program_diagnostics(before)) &&
        (!is_excused || diagnostics_failed(trial->diagnostics)))
      diagnostics_append(program_diagnostics(before), trial->diagnostics);
  }
  program_diagnostics(before)->step = 0;
}

// Whether the steps after the renames all keep the records.
static bool is_all_kept(const Migration *migration) {
  const Program *reached = migration->renamed;
  EACH(const KeptStage, kept, migration->kept)
    reached = kept->before == reached ? kept->after : NULL;
  return reached == migration->after;
}

// Stages that keep the records all have the same to say of a root.
static void add_new_roots(GPtrArray *proofs, const GPtrArray *more) {
  EACH(Proof, proof, more) {
    bool is_known = false;
    EACH(const Proof, other, proofs)
      is_known |= !other->is_rename && other->root == proof->root;
    if (!is_known)
      g_ptr_array_add(proofs, proof);
  }
}

GPtrArray *prove(const Migration *migration) {
  Arena *arena = program_arena(migration->before);
  GPtrArray *proofs = arena_list(arena);
  GPtrArray *classes = arena_list(arena);
  prove_stage((Stage){migration->narrowed ? migration->narrowed : migration->before,
                      migration->renamed, migration->rebinds ? NULL : migration->renames,
                      .classes = classes},
              proofs);
  bool is_midway = !is_all_kept(migration);
  EACH(const KeptStage, kept, migration->kept) {
    GPtrArray *own = arena_list(arena);
    prove_stage((Stage){kept->before, kept->after, .kept = kept, .is_midway = is_midway}, own);
    add_new_roots(proofs, is_midway ? NULL : own);
    g_ptr_array_extend(classes, kept->classes, NULL, NULL);
  }
  if (is_midway)
    prove_stage((Stage){migration->renamed, migration->after, .is_nfc = migration->rule->is_nfc,
                        .classes = classes},
                proofs);
  program_refuse_if_cancelled(migration->before);
  return proofs;
}
