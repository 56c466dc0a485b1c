#include "verify/proof.h"

#include "base/parallel.h"
#include "repo/change.h"
#include "td-eval/text.h"
#include "verify/equal.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const TdRoot *before, *after;
  const Plan *plan; // NULL if the records are meant to change.
  Diagnostics *diagnostics;
  Proof *proof; // NULL if none could be made.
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
    diag_refuse(trial->diagnostics, ev_step_place(record->steps),
                "the rename would change the record '%s' of %s: %s", ev_text(record->name),
                trial->before->path, difference);
    diag_note(trial->diagnostics, NOWHERE,
              "something computes with the old name; 'tdrefactor why' shows what, and --no-proof "
              "goes on regardless");
    return;
  }
  trial->proof->respelled = arena_list(trial->arena);
  g_ptr_array_extend(trial->proof->respelled, (GPtrArray *)comparison_respelled_fields(comparison),
                     NULL, NULL);
}

// The number in an anonymous name shifts, so such a record goes by its makers and its parents.
static GHashTable *by_identity(Arena *arena, const GPtrArray *defs, GPtrArray *identities) {
  GHashTable *table = arena_string_table(arena);
  GHashTable *counts = arena_string_table(arena);
  g_autoptr(GString) key = g_string_new("");
  EACH(EvRecord, def, defs) {
    const char *name = ev_text(def->name);
    g_string_assign(key, name);
    if (strstr(name, "anonymous_")) {
      g_string_truncate(key, 0);
      for (const EvStep *step = def->steps; step; step = step->inner)
        g_string_append(g_string_append_c(key, '/'),
                        td_name(step->site.unit->file, step->site.node));
      EACH(const EvRecord, parent, def->shape->parents)
        g_string_append(g_string_append_c(key, ':'), ev_text(parent->name));
      GPtrArray *alike = table_list(arena, counts, arena_strndup(arena, key->str, key->len));
      g_ptr_array_add(alike, def);
      g_string_append_printf(key, "#%u", alike->len);
    }
    char *identity = arena_strndup(arena, key->str, key->len);
    g_hash_table_insert(table, identity, def);
    g_ptr_array_add(identities, identity);
  }
  return table;
}

static void add_name(Trial *trial, GPtrArray *names, const EvRecord *record) {
  Place place = ev_step_place(record->steps);
  g_ptr_array_add(names, record->is_anonymous
                             ? arena_printf(trial->arena, "%s (%s:%u)", ev_text(record->name),
                                            place.source->path, place_line(place))
                             : arena_printf(trial->arena, "%s", ev_text(record->name)));
}

static void list_changes(Trial *trial, Arena *arena, const GPtrArray *before,
                         const GPtrArray *after) {
  GPtrArray *old_keys = arena_list(arena);
  GPtrArray *new_keys = arena_list(arena);
  GHashTable *old = by_identity(arena, before, old_keys);
  GHashTable *new = by_identity(arena, after, new_keys);
  Proof *proof = trial->proof;
  proof->added = arena_list(trial->arena);
  proof->removed = arena_list(trial->arena);
  proof->changed = arena_list(trial->arena);
  Comparison *comparison = comparison_new(arena, NULL);
  EACH(const char, key, old_keys)
    if (g_hash_table_contains(new, key))
      comparison_pair(comparison, g_hash_table_lookup(old, key), g_hash_table_lookup(new, key));
    else
      add_name(trial, proof->removed, g_hash_table_lookup(old, key));
  EACH(const char, key, new_keys) {
    const EvRecord *was = g_hash_table_lookup(old, key);
    const EvRecord *is = g_hash_table_lookup(new, key);
    if (!was || comparison_difference(comparison, was, is))
      add_name(trial, was ? proof->changed : proof->added, is);
  }
}

static bool is_edited(void *plan, Place token) { return plan_edit_within(plan, token); }

static void pass_on(Trial *trial, const Diagnostics *errors) {
  EACH(const Diagnostic, error, errors->items)
    diag_note(trial->diagnostics, error->place, "%s", error->message);
}

static void run_trial(void *item, void *unused) {
  (void)unused;
  Trial *trial = item;
  g_autoptr(Arena) arena = arena_new();
  Diagnostics *errors = diagnostics_new(arena);
  EvOptions tracing = {trial->plan ? is_edited : NULL, (Plan *)trial->plan};
  const Evaluation *before = ev_evaluate(arena, trial->before, tracing, errors);
  if (!before) {
    diag_warn(trial->diagnostics, NOWHERE, "no proof for %s, which does not evaluate as it is",
              trial->before->path);
    g_ptr_array_set_size(errors->items, 1);
    pass_on(trial, errors);
    return;
  }
  const Evaluation *after = ev_evaluate(arena, trial->after, (EvOptions){0}, errors);
  if (!after) {
    diag_refuse(trial->diagnostics, NOWHERE,
                "%s would no longer evaluate; as planned, it has this fault:", trial->before->path);
    pass_on(trial, errors);
    return;
  }
  trial->proof = ARENA_NEW(trial->arena, Proof);
  *trial->proof = (Proof){trial->before->path, trial->plan != NULL, after->defs->len};
  (trial->plan ? prove_equal : list_changes)(trial, arena, stated_defs(arena, before),
                                             stated_defs(arena, after));
}

static int larger_first(const void *a, const void *b) {
  return (int)(*(Trial *const *)b)->before->records->len -
         (int)(*(Trial *const *)a)->before->records->len;
}

static void prove_stage(Program *before, Program *after, const Plan *plan, GPtrArray *proofs) {
  Arena *arena = before->arena;
  GPtrArray *old_sources = arena_list(arena);
  EACH(const FileChange, file, change_files(arena, &(Change){before->snapshot, after->snapshot}))
    if (file->before && language_of(file->before->path) == LANGUAGE_TABLEGEN)
      g_ptr_array_add(old_sources, (Source *)file->before);
  const GPtrArray *old_roots = program_affected_roots(before, old_sources);
  const GPtrArray *new_roots = td_project_rebind(after->td, before->td, old_roots);
  GPtrArray *trials = arena_list(arena);
  for (guint i = 0; i < old_roots->len; i++) {
    Trial *trial = ARENA_NEW(arena, Trial);
    Arena *own = arena_child(arena);
    *trial = (Trial){own, old_roots->pdata[i], new_roots->pdata[i], plan, diagnostics_new(own)};
    g_ptr_array_add(trials, trial);
  }
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  g_ptr_array_extend(queue, trials, NULL, NULL);
  g_ptr_array_sort(queue, larger_first);
  parallel_each("Proving", queue, run_trial, NULL);

  EACH(const Trial, trial, trials) {
    // The roots that share a file would all repeat its fault.
    if (!diagnostics_failed(before->diagnostics))
      diagnostics_append(before->diagnostics, trial->diagnostics);
    if (trial->proof)
      g_ptr_array_add(proofs, trial->proof);
  }
}

GPtrArray *prove(const Migration *migration) {
  GPtrArray *proofs = arena_list(migration->before->arena);
  prove_stage(migration->before, migration->renamed, migration->renames, proofs);
  if (!diagnostics_failed(migration->before->diagnostics))
    prove_stage(migration->renamed, migration->after, NULL, proofs);
  return proofs;
}
