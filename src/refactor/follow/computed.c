// What follows from a change to record names that are put together from several tokens.
//   multiclass M { def _rr; }  defm ADD : M;     renaming `ADD` or `_rr` renames `ADD_rr`

#include "refactor/follow/passes.h"

#include "edit/respell.h"
#include "links/labels.h"
#include "program/evaluations.h"
#include "refactor/follow/patterns.h"
#include "refactor/sweep/order.h"
#include "tblgen/variants.h"
#include "td-sema/indirect.h"

#include <string.h>

typedef struct {
  Program *program;
  const GPtrArray *renamings;
  Verdicts *verdicts;
  bool has_labels;
  Deriver *deriver;
  const Leftovers *leftovers;
} RootPass;

static GPtrArray *changed_names(Arena *arena, const Evaluation *evaluation, const Plan *plan) {
  GPtrArray *changes = arena_list(arena);
  GString *name = arena_string(arena);
  EACH(const EvRecord, def, evaluation->defs) {
    const Edit *cause = respell_cause(plan, def->name);
    if (!cause)
      continue;
    respell_string(g_string_truncate(name, 0), plan, def->name);
    if (!strcmp(name->str, ev_text(def->name)))
      continue;
    g_ptr_array_add(changes, ARENA_KEEP(arena, NewName, def, intern_string(ev_text(def->name)),
                                        intern_string(name->str), cause->place, cause->step));
  }
  return changes;
}

static void check_names(Arena *arena, const Evaluation *evaluation, const GPtrArray *changes,
                        Diagnostics *diagnostics) {
  GHashTable *leaving = arena_table(arena);
  GHashTable *taken = arena_table(arena);
  EACH(const NewName, change, changes)
    g_hash_table_add(leaving, (EvRecord *)change->def);
  EACH(const NewName, change, changes) {
    const EvRecord *rival = ev_find_def(evaluation, change->new);
    rival = rival && !g_hash_table_contains(leaving, rival)
                ? rival
                : g_hash_table_lookup(taken, change->new);
    g_hash_table_insert(taken, (char *)change->new, (EvRecord *)change->def);
    if (!rival)
      continue;
    const EvStep *own = change->def->steps;
    const EvStep *other = rival->steps;
    for (; own->inner && other->inner && own->site.node == other->site.node; own = own->inner)
      other = other->inner;
    Place place = ev_step_place(other);
    diagnostics->step = change->step;
    diag_refuse(diagnostics, ev_step_place(own), RECORD_COLLIDES, change->old, change->new,
                place_intern(place), place.source->path, place_line(place));
    diag_note(diagnostics, place, MAKES_THAT_RECORD);
    diag_note(diagnostics, NOWHERE, HOW_TO_AVOID_COLLISION);
    return;
  }
}

static void remember(Deriver *deriver, const TdRoot *root, const GPtrArray *changes) {
  bool has_computed = false;
  EACH(const NewName, change, changes) {
    if (g_hash_table_contains(root->globals, change->old))
      continue;
    has_computed = true;
    if (g_hash_table_insert(deriver->new_names, (char *)change->old,
                            arena_copy(program_arena(deriver->program), change, sizeof *change)))
      g_ptr_array_add(deriver->computed, (char *)change->old);
  }
  EACH(const TdUnit, unit, has_computed ? root->units : NULL)
    g_hash_table_add(deriver->sources, (Source *)unit->file->source);
}

static const TdDecl *def_of(Program *program, const TdRoot *root, const SymbolGroup *group) {
  const TdDecl *def = g_hash_table_lookup(root->globals, group->name);
  return def && def->kind == TD_DECL_DEF &&
                 group_anchor_for(program, group, td_site_place(def->site))
             ? def
             : NULL;
}

// The lookups, patterns and generated names that seem to fit a renamed def.
static void report_indirect_uses(Program *program, const TdRoot *root, const GPtrArray *renamings,
                                 Deriver *deriver) {
  EACH(const Renaming, renaming, renamings) {
    const TdDecl *def = def_of(program, root, renaming->group);
    if (def)
      derive_unevaluated(deriver, root, def, renaming->new_name);
    EACH(const TdIndirectUse, use,
         def ? td_indirect_uses(program_arena(program), root, def, renaming->new_name) : NULL)
      verdicts_add(deriver->verdicts,
                   (Finding){FINDING_UNRESOLVED, use->place, def->name, .reason = use->reason,
                             .step = renaming->step->number});
  }
}

static void follow_unevaluated(const RootPass *pass, const TdRoot *root) {
  Program *program = pass->program;
  report_indirect_uses(program, root, pass->renamings, pass->deriver);
  EACH(const Renaming, renaming, pass->renamings) {
    if (!group_names_records(program, renaming->group))
      continue;
    Place place = group_place(renaming->group);
    if (!program_root_holds(root, place.source->path) ||
        g_hash_table_contains(root->globals, renaming->group->name) ||
        diagnostics_failed(program_diagnostics(program)))
      continue;
    diag_refuse(program_diagnostics(program), place, PIECE_NEEDS_EVALUATION, renaming->group->name,
                root->path);
    const TdFault *fault = root->faults->len ? root->faults->pdata[0] : NULL;
    if (fault)
      diag_note(program_diagnostics(program), fault->place, CAUSE, fault->message);
    else
      diag_note(program_diagnostics(program), NOWHERE, HOW_TO_SEE_FAULT, root->path);
  }
}

static void follow_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  RootPass *pass = context;
  Verdicts *verdicts = pass->verdicts;
  if (!evaluation && !is_variant(root))
    follow_unevaluated(pass, root);
  if (!evaluation || diagnostics_failed(verdicts->diagnostics))
    return;
  lookups_mend(evaluation, verdicts);
  g_autoptr(Arena) arena = arena_new();
  const GPtrArray *changes = changed_names(arena, evaluation, verdicts->plan);
  if (!diagnostics_failed(verdicts->diagnostics) && !verdicts->allows_collisions)
    check_names(arena, evaluation, changes, verdicts->diagnostics);
  if (pass->has_labels)
    labels_check(evaluation, verdicts->plan, verdicts->diagnostics);
  if (diagnostics_failed(verdicts->diagnostics))
    return;
  patterns_mend(evaluation, changes, verdicts);
  remember(pass->deriver, root, changes);
  derive_root(pass->deriver, root, evaluation);
  if (pass->leftovers->sweep)
    sweep_add_root(pass->leftovers->sweep, evaluation, changes);
  if (pass->leftovers->families && changes->len)
    order_add_root(pass->program, evaluation, changes, verdicts->plan, pass->leftovers->families);
}

void computed_follow(Program *program, const GPtrArray *renamings, const GPtrArray *sources,
                     Deriver *deriver, const Leftovers *leftovers) {
  Arena *arena = program_arena(program);
  Verdicts *verdicts = deriver->verdicts;
  RootPass pass = {program, arena_list(arena), verdicts, .deriver = deriver,
                   .leftovers = leftovers};
  bool follows_all = false;
  EACH(Renaming, renaming, renamings) {
    if (renaming->group->successors)
      continue;
    g_ptr_array_add((GPtrArray *)pass.renamings, renaming);
    pass.has_labels |= renaming->group->has_labels;
    follows_all |= group_names_records(program, renaming->group) || renaming->group->has_labels;
  }
  // An edit in a shared file brings in the other roots that have it.
  GPtrArray *done = arena_list(arena);
  guint known = plan_sources(verdicts->plan)->len;
  while (!diagnostics_failed(program_diagnostics(program))) {
    GPtrArray *edited = arena_list(arena);
    const GPtrArray *all = plan_sources(verdicts->plan);
    for (guint i = 0; i < all->len; i++)
      if (language_of(((Source *)all->pdata[i])->path) == LANGUAGE_TABLEGEN &&
          (follows_all || i >= known ||
           g_ptr_array_find((GPtrArray *)sources, all->pdata[i], NULL)))
        g_ptr_array_add(edited, all->pdata[i]);
    GPtrArray *roots = arena_list(arena);
    EACH(TdRoot, root, edited->len ? program_affected_roots(program, edited) : NULL)
      if (list_add_once(done, root))
        g_ptr_array_add(roots, root);
    if (roots->len == 0)
      break;
    evaluations_start(program, roots, TRACE_ALL);
    traced_each(program, variants_of(program, roots), follow_root, &pass);
  }
}
