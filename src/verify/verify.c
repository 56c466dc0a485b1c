#include "verify/verify.h"

#include "base/parallel.h"
#include "refactor/bulk.h"
#include "tblgen/pack.h"
#include "td-sema/dialect.h"
#include "td-sema/project.h"
#include "verify/builtins.h"
#include "verify/files.h"
#include "verify/mentions.h"
#include "verify/registers.h"
#include "verify/rows.h"

#include <string.h>

// The work on one root, which has an arena of its own so that roots can proceed at once.
typedef struct {
  Arena *arena;
  RootReport *report;
  Inventory *inventories[SIDE_COUNT];
  Diagnostics *faults[SIDE_COUNT]; // Each has an arena that it shares with its inventory.
  bool has_rows[SIDE_COUNT];
} Work;

typedef struct {
  Arena *arena;
  const VerifyRequest *request;
  unsigned dialect;
  const NameMap *map;
  GHashTable *generators; // By a recipe's `program`. NULL for one that is not at hand.
  GPtrArray *tasks;
} Verifier;

// A run of tblgen, a file to compare, or else the root's own part of a phase.
typedef struct {
  Work *work;
  Run *run;
  GeneratedFile *file;
  Arena *arena;
  Side side;
  size_t weight;
} Task;

static Task *add_task(const Verifier *verifier, Work *work) {
  Task *task = ARENA_KEEP(verifier->arena, Task, .work = work);
  EACH(const Source, source, work->report->root->outlines[AFTER]->sources)
    task->weight += source->length;
  g_ptr_array_add(verifier->tasks, task);
  return task;
}

// Where no table is read, one back end still shows that tblgen accepts the root.
static bool is_needed(const ChosenRoot *root, const Recipe *recipe) {
  const Recipe *stand_in = root->recipes[AFTER]->pdata[0];
  bool has_rows = false;
  for (Side side = BEFORE; side < SIDE_COUNT; side++)
    EACH(const Recipe, other, root->recipes[side]) {
      bool is_read = recipe_has_rows(other, root->outlines[side]->sources);
      if (is_read && other->output == recipe->output)
        return true;
      has_rows |= is_read;
      stand_in = strcmp(other->back_end, "gen-instr-info") ? stand_in : other;
    }
  return !has_rows && stand_in->output == recipe->output;
}

static GeneratedFile *file_for(const Verifier *verifier, RootReport *report, const Recipe *recipe) {
  EACH(GeneratedFile, file, report->files)
    if (file->recipe->output == recipe->output)
      return file;
  GeneratedFile *file = ARENA_KEEP(verifier->arena, GeneratedFile, .recipe = recipe);
  g_ptr_array_add(report->files, file);
  return file;
}

static void plan_runs(const Verifier *verifier, Work *work) {
  const ChosenRoot *root = work->report->root;
  bool is_quick = verifier->request->is_quick || root->is_only_by_cxx;
  for (Side side = BEFORE; side < SIDE_COUNT; side++)
    EACH(const Recipe, recipe, root->recipes[side]) {
      // Only LLVM's back ends are slow, and have tables that are read.
      Generator *generator = g_hash_table_lookup(verifier->generators, recipe->program);
      if (!generator || (is_quick && !recipe->program && !is_needed(root, recipe)))
        continue;
      bool is_new = false;
      Run *run = generator_plan(generator, root->outlines[side], recipe, &is_new);
      file_for(verifier, work->report, recipe)->runs[side] = run;
      if (is_new)
        add_task(verifier, work)->run = run;
    }
}

static const Evaluation *evaluate(Arena *arena, TdProject *project, const ChosenRoot *root,
                                  Side side, Diagnostics *faults) {
  TdRootSpec spec = root->outlines[side]->spec;
  EACH(const Recipe, recipe, root->recipes[side])
    if (!spec.defines || !strcmp(recipe->back_end, "gen-instr-info"))
      spec.defines = recipe_defines(arena, recipe);
  TdListener evaluator = ev_listen(arena, (EvOptions){0});
  return ev_conclude(evaluator, td_project_root(project, spec, evaluator), faults);
}

static bool has_same_sources(const ChosenRoot *root) {
  const GPtrArray *old = root->outlines[BEFORE] ? root->outlines[BEFORE]->sources : NULL;
  const GPtrArray *new = root->outlines[AFTER]->sources;
  return old && old->len == new->len && !memcmp(old->pdata, new->pdata, new->len * sizeof(void *));
}

static void read_inventories(const Verifier *verifier, Work *work) {
  const ChosenRoot *root = work->report->root;
  Snapshot *const *snapshots = verifier->request->choice.snapshots;
  bool has_items = false;
  EACH(const GeneratedFile, file, work->report->files)
    has_items |= (root->is_primary && !file->recipe->program) ||
                 recipe_has_rows(file->recipe, root->outlines[AFTER]->sources);
  g_autoptr(Arena) parsed = arena_new();
  g_autoptr(Arena) scratch = NULL;
  TdProject *project =
      td_project_new(parsed, NULL, snapshots[BEFORE], (TdOptions){verifier->dialect});
  const Evaluation *evaluation = NULL;
  for (Side side = BEFORE; side < SIDE_COUNT; side++) {
    Inventory *inventory = work->inventories[side] = inventory_new(work->faults[side]->arena);
    if (!has_items || !root->outlines[side] || child_is_interrupted())
      continue;
    if (side == BEFORE || !has_same_sources(root)) {
      g_clear_pointer(&scratch, arena_free);
      scratch = arena_new();
      evaluation = evaluate(scratch, td_project_derive(project, snapshots[side]), root, side,
                            work->faults[side]);
    }
    if (!evaluation)
      continue;
    inventory_read(inventory, evaluation, root->is_primary);
    if (root->is_primary)
      mentions_read(inventory, snapshots[side], mentions_folder(root->path));
    if (!root->is_primary || !verifier->request->is_nfc || name_map_is_empty(verifier->map))
      continue;
    inventory->registers = registers_text(inventory->arena, evaluation);
    inventory->asked_operands =
        mentions_asked_operands(inventory->arena, snapshots[side], mentions_folder(root->path));
  }
}

static void gather(void *item, void *context) {
  const Task *task = item;
  const Verifier *verifier = context;
  if (task->run)
    generator_perform(g_hash_table_lookup(verifier->generators, task->run->recipe->program),
                      task->run);
  else
    read_inventories(verifier, task->work);
}

// False if a table could not be generated or read.
static bool read_rows(Work *work, const GeneratedFile *file, Side side) {
  const Run *run = file->runs[side];
  const TdRootOutline *outline = work->report->root->outlines[side];
  if (!run || !recipe_has_rows(run->recipe, outline->sources))
    return true;
  if (!run->packed)
    return false;
  g_autoptr(Arena) scratch = arena_new();
  const char *missing =
      rows_read(work->inventories[side],
                strcmp(run->recipe->back_end, "gen-instr-info") ? BACKING_TABLE : BACKING_MAPPING,
                unpack_text(scratch, run->packed));
  if (missing)
    diag_invalid(work->faults[side], NOWHERE, TABLE_NOT_FOUND, missing, run->recipe->back_end,
                 outline->spec.path);
  return !missing;
}

static void read_side(void *item, void *context) {
  (void)context;
  const Task *task = item;
  Work *work = task->work;
  bool *has_rows = &work->has_rows[task->side];
  *has_rows = !diagnostics_failed(work->faults[task->side]);
  EACH(const GeneratedFile, file, work->report->files)
    *has_rows = *has_rows && read_rows(work, file, task->side);
}

static void compare_backing(const Verifier *verifier, Work *work) {
  RootReport *report = work->report;
  report->has_backing = work->has_rows[BEFORE] && work->has_rows[AFTER];
  if (report->has_backing)
    report->backing =
        backing_compare(work->arena, work->inventories[BEFORE], work->inventories[AFTER],
                        verifier->map, report->root->is_primary);
  if (report->has_backing)
    report->orphaned = builtins_orphaned(work->arena, work->inventories,
                                         verifier->request->choice.snapshots, verifier->map);
}

static void compare(void *item, void *context) {
  const Task *task = item;
  const Verifier *verifier = context;
  if (task->file)
    task->file->sameness =
        file_sameness(task->arena, task->file, task->work->inventories, verifier->map);
  else
    compare_backing(verifier, task->work);
}

static int heavier_first(const void *a, const void *b) {
  size_t first = (*(Task *const *)a)->weight;
  size_t second = (*(Task *const *)b)->weight;
  return (first < second) - (first > second);
}

static void run_phase(Verifier *verifier, const char *title, Job job) {
  g_ptr_array_sort(verifier->tasks, heavier_first);
  parallel_each(title, verifier->tasks, job, verifier);
  g_ptr_array_set_size(verifier->tasks, 0);
}

static bool has_generator(const Verifier *verifier, const ChosenRoot *root) {
  EACH(const Recipe, recipe, root->recipes[AFTER])
    if (g_hash_table_lookup(verifier->generators, recipe->program))
      return true;
  return false;
}

static GPtrArray *generate(Verifier *verifier, const GPtrArray *roots) {
  GPtrArray *works = arena_list(verifier->arena);
  EACH(const ChosenRoot, root, roots) {
    if (!has_generator(verifier, root))
      continue;
    Arena *own = arena_child(verifier->arena);
    Work *work = ARENA_KEEP(
        own, Work, .arena = own, .report = ARENA_NEW(own, RootReport),
        .faults = {diagnostics_new(arena_child(own)), diagnostics_new(arena_child(own))});
    *work->report = (RootReport){root, arena_list(own)};
    g_ptr_array_add(works, work);
    add_task(verifier, work);
    plan_runs(verifier, work);
  }
  run_phase(verifier, "Regenerating", gather);
  return works;
}

// Where tblgen has failed too, its own words say it better.
static void report_faults(const Work *work, Diagnostics *diagnostics) {
  EACH(const GeneratedFile, file, work->report->files)
    if (file->runs[AFTER] && !file->runs[AFTER]->packed && !file->recipe->is_optional)
      return;
  if (!diagnostics_failed(work->faults[BEFORE]) && !diagnostics_failed(work->faults[AFTER]))
    return;
  diag_invalid(diagnostics, NOWHERE, CANNOT_COMPARE_BACKING, work->report->root->path);
  for (Side side = BEFORE; side < SIDE_COUNT; side++)
    EACH(const Diagnostic, fault, work->faults[side]->items)
      diag_note(diagnostics, fault->place, CAUSE, fault->message);
}

// NULL, with an error, if there is none.
static const Tblgen *tblgen_for(const Verifier *verifier, const Recipe *recipe,
                                Diagnostics *diagnostics) {
  Arena *arena = verifier->arena;
  const RootChoice *choice = &verifier->request->choice;
  if (!recipe->program)
    return tblgen_find(arena, choice->snapshots[AFTER], choice->settings,
                       verifier->request->timeout, diagnostics);
  const Tblgen *tblgen =
      tblgen_at_hand(arena, choice->snapshots[AFTER], choice->settings, recipe->program);
  if (!tblgen) {
    diag_invalid(diagnostics, NOWHERE, ROOT_NOT_VERIFIED, recipe->root,
                 arena_printf(arena, "cannot find %s", tblgen_name(arena, recipe->program)));
    diag_note(diagnostics, NOWHERE, HOW_TO_GET_GENERATOR);
  }
  return tblgen;
}

// Each `Generator *`.
static GPtrArray *open_generators(const Verifier *verifier, const GPtrArray *roots,
                                  Verification *result, Diagnostics *diagnostics) {
  GPtrArray *recipes = arena_list(verifier->arena);
  EACH(const ChosenRoot, root, roots)
    for (Side side = BEFORE; side < SIDE_COUNT; side++)
      g_ptr_array_extend(recipes, root->recipes[side], NULL, NULL);
  GPtrArray *opened = arena_list(verifier->arena);
  EACH(const Recipe, recipe, recipes) {
    if (g_hash_table_contains(verifier->generators, recipe->program))
      continue;
    const Tblgen *tblgen = tblgen_for(verifier, recipe, diagnostics);
    Generator *generator =
        tblgen ? generator_open(verifier->arena, tblgen, verifier->request->timeout, diagnostics)
               : NULL;
    g_hash_table_insert(verifier->generators, (char *)recipe->program, generator);
    if (generator)
      g_ptr_array_add(opened, generator);
    if (generator && (!recipe->program || !result->tblgen))
      result->tblgen = tblgen;
  }
  return opened;
}

Verification verify(Arena *arena, const VerifyRequest *request, Diagnostics *diagnostics) {
  Verification result = {.roots = arena_list(arena)};
  const Settings *settings = request->choice.settings;
  Snapshot *after = request->choice.snapshots[AFTER];
  const GPtrArray *roots = roots_choose(arena, request->choice, diagnostics);
  if (roots->len == 0)
    return result;
  Verifier verifier = {
      arena,
      request,
      settings->dialect ? settings->dialect : td_dialect_of(after),
      name_map_new(
          arena, bulk_for_change(arena, request->rules, request->choice.snapshots[BEFORE], after)),
      .generators = arena_table(arena),
      .tasks = arena_list(arena)};
  child_hold_interrupts();
  const GPtrArray *opened = open_generators(&verifier, roots, &result, diagnostics);
  // A tree that names no version is read as the tblgen at hand reads it.
  if (!settings->dialect && !td_version_of(after) && result.tblgen && result.tblgen->version)
    verifier.dialect = result.tblgen->version;
  const GPtrArray *works = generate(&verifier, roots);
  EACH(Generator, generator, opened)
    generator_close(generator);
  child_release_interrupts();

  EACH(Work, work, works)
    for (Side side = BEFORE; side < SIDE_COUNT; side++)
      add_task(&verifier, work)->side = side;
  run_phase(&verifier, "Reading tables", read_side);
  EACH(Work, work, works) {
    add_task(&verifier, work);
    EACH(GeneratedFile, file, request->is_nfc ? work->report->files : NULL) {
      Task *task = add_task(&verifier, work);
      task->file = file;
      task->arena = arena_child(arena);
    }
  }
  run_phase(&verifier, "Comparing", compare);
  EACH(const Work, work, works) {
    report_faults(work, diagnostics);
    g_ptr_array_add(result.roots, work->report);
  }
  return result;
}
