#include "refactor/computed.h"
#include "refactor/indirect.h"
#include "refactor/labels.h"
#include "refactor/lookups.h"
#include "refactor/patterns.h"
#include "refactor/respell.h"
#include "refactor/spellings.h"
#include "refactor/traced.h"

#include <string.h>

typedef struct {
  Program *program;
  const GPtrArray *renamings;
  Verdicts *verdicts;
  bool has_labels;
  GPtrArray *old_names; // Of the records that have no declaration of their own.
  GHashTable *new_names, *sources;
} Follower;

static GPtrArray *changed_names(Arena *arena, const Evaluation *evaluation, const Plan *plan) {
  GPtrArray *changes = arena_list(arena);
  GString *name = arena_string(arena);
  EACH(const EvRecord, def, evaluation->defs) {
    respell_string(g_string_truncate(name, 0), plan, def->name);
    if (!strcmp(name->str, ev_text(def->name)))
      continue;
    NewName *change = ARENA_NEW(arena, NewName);
    *change = (NewName){def, intern_string(ev_text(def->name)), intern_string(name->str)};
    g_ptr_array_add(changes, change);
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
    diag_refuse(diagnostics, ev_step_place(own),
                "renaming '%s' to '%s' collides with the '%s' at %s:%u", change->old, change->new,
                place_intern(place), place.source->path, place_line(place));
    diag_note(diagnostics, place, "this makes a record of that name");
    diag_note(diagnostics, NOWHERE, "choose another name, or rename that one as well");
    return;
  }
}

static void remember(Follower *follower, const TdRoot *root, const GPtrArray *changes) {
  bool has_computed = false;
  EACH(const NewName, change, changes) {
    if (g_hash_table_contains(root->globals, change->old))
      continue;
    has_computed = true;
    if (g_hash_table_insert(follower->new_names, (char *)change->old, (char *)change->new))
      g_ptr_array_add(follower->old_names, (char *)change->old);
  }
  EACH(const TdUnit, unit, has_computed ? root->units : NULL)
    g_hash_table_add(follower->sources, (Source *)unit->file->source);
}

static void follow_unevaluated(const Follower *follower, const TdRoot *root) {
  Program *program = follower->program;
  indirect_report_patterns(program, root, follower->renamings, follower->verdicts);
  EACH(const Renaming, renaming, follower->renamings) {
    Place place = ((const Anchor *)renaming->target->anchors->pdata[0])->place;
    bool is_here = false;
    EACH(const TdUnit, unit, renaming->names_records ? root->units : NULL)
      is_here |= unit->file->source == place.source;
    if (!is_here || g_hash_table_contains(root->globals, renaming->target->name) ||
        diagnostics_failed(program->diagnostics))
      continue;
    diag_refuse(program->diagnostics, place,
                "cannot rename '%s': it is a piece of computed names, and %s does not evaluate",
                renaming->target->name, root->path);
    diag_note(program->diagnostics, NOWHERE, "'tdrefactor records --count %s' shows why",
              root->path);
  }
}

static void follow_root(const TdRoot *root, const Evaluation *evaluation, void *context) {
  Follower *follower = context;
  Verdicts *verdicts = follower->verdicts;
  if (!evaluation)
    follow_unevaluated(follower, root);
  if (!evaluation || diagnostics_failed(verdicts->diagnostics))
    return;
  lookups_mend(evaluation, verdicts);
  g_autoptr(Arena) arena = arena_new();
  const GPtrArray *changes = changed_names(arena, evaluation, verdicts->plan);
  if (!diagnostics_failed(verdicts->diagnostics))
    check_names(arena, evaluation, changes, verdicts->diagnostics);
  if (follower->has_labels)
    labels_check(evaluation, verdicts->plan, verdicts->diagnostics);
  if (diagnostics_failed(verdicts->diagnostics))
    return;
  patterns_mend(evaluation, changes, verdicts);
  remember(follower, root, changes);
}

void computed_follow(Program *program, const GPtrArray *renamings, bool has_strings,
                     Verdicts *verdicts) {
  Arena *arena = program->arena;
  Follower follower = {program,
                       arena_list(arena),
                       verdicts,
                       .old_names = arena_list(arena),
                       .new_names = arena_string_table(arena),
                       .sources = arena_table(arena)};
  bool is_needed = has_strings;
  EACH(Renaming, renaming, renamings) {
    if (renaming->successors)
      continue;
    g_ptr_array_add((GPtrArray *)follower.renamings, renaming);
    follower.has_labels |= renaming->target->has_labels;
    is_needed |= renaming->names_records || renaming->target->has_labels;
  }
  // An edit in a shared file brings in the other roots that have it.
  GPtrArray *done = arena_list(arena);
  while (is_needed && !diagnostics_failed(program->diagnostics)) {
    GPtrArray *sources = arena_list(arena);
    EACH(Source, source, plan_sources(verdicts->plan))
      if (language_of(source->path) == LANGUAGE_TABLEGEN)
        g_ptr_array_add(sources, source);
    GPtrArray *roots = arena_list(arena);
    EACH(TdRoot, root, program_affected_roots(program, sources))
      if (list_add_once(done, root))
        g_ptr_array_add(roots, root);
    traced_each(roots, follow_root, &follower);
    is_needed = roots->len > 0;
  }
  if (!diagnostics_failed(program->diagnostics))
    spellings_classify(program, follower.old_names, follower.new_names, follower.sources, verdicts);
}
