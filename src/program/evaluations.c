#include "program/evaluations.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "program/cover.h"
#include "program/makers.h"
#include "td-eval/text.h"
#include "td-sema/term.h"

#include <string.h>

enum { MOST_KEPT = 3, FEW_ROOTS = 2 };

typedef struct {
  Program *program;
  const GPtrArray *roots;
  TracedVisitor visit;
  void *context;
  guint next;
  GMutex lock;
  GCond turn;
} Visits;

static bool trace_all(void *context, Place token) {
  (void)context;
  (void)token;
  return true;
}

typedef struct {
  Program *program;
  const TdRoot *root;
  Tracing tracing;
} Evaluating;

static void *make_evaluation(Arena *arena, void *context) {
  const Evaluating *job = context;
  bool traces = job->tracing == TRACE_ALL;
  store_keep(program_store(job->program), arena, job->root);
  Diagnostics *faults = diagnostics_new(arena);
  EvOptions options = {.is_traced = traces ? trace_all : NULL,
                       .keeps_history = traces,
                       .request = program_request(job->program)};
  return ARENA_KEEP(arena, Evaluated, ev_evaluate(arena, job->root, options, faults), faults);
}

static const Evaluated *get(Arena *holder, Evaluating job, StoreMaker make) {
  GArray *key = store_key(holder, STORED_EVALUATION);
  store_key_add(key, (uintptr_t)job.root);
  store_key_add(key, job.tracing);
  return store_get(program_store(job.program), holder, key, make, &job,
                   program_request(job.program));
}

const Evaluated *evaluation_at_hand(Program *program, Arena *holder, const TdRoot *root) {
  return get(holder, (Evaluating){program, root, TRACE_ALL}, NULL);
}

const Evaluated *evaluation_of(Program *program, Arena *holder, const TdRoot *root,
                               Tracing tracing) {
  const Evaluated *traced = evaluation_at_hand(program, holder, root);
  return traced ? traced : get(holder, (Evaluating){program, root, tracing}, make_evaluation);
}

// The pool starts its jobs in order, so the one whose turn it is has always started.
static void visit_root(void *root, void *context) {
  Visits *visits = context;
  g_autoptr(Arena) arena = arena_new();
  const Evaluation *evaluation = evaluation_of(visits->program, arena, root, TRACE_ALL)->evaluation;
  HOLD_LOCK(&visits->lock);
  while (visits->roots->pdata[visits->next] != root)
    g_cond_wait(&visits->turn, &visits->lock);
  visits->visit(root, evaluation, visits->context);
  visits->next++;
  g_cond_broadcast(&visits->turn);
}

void traced_each_root(Program *program, const GPtrArray *roots, TracedVisitor visit,
                      void *context) {
  parallel_each("Evaluating", roots, visit_root, &(Visits){program, roots, visit, context});
}

typedef struct {
  TracedVisitor visit;
  void *context;
  GHashTable *failed;
} CoverVisits;

static void visit_cover(const TdRoot *root, const Evaluation *evaluation, void *context) {
  const CoverVisits *visits = context;
  if (!evaluation)
    g_hash_table_add(visits->failed, (TdRoot *)root);
  visits->visit(root, evaluation, visits->context);
}

void traced_each(Program *program, const GPtrArray *roots, TracedVisitor visit, void *context) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *covers = covers_of_roots(program, roots);
  CoverVisits visits = {visit, context, arena_table(scratch)};
  traced_each_root(program, uncovered(scratch, roots, covers), visit_cover, &visits);
  GPtrArray *rest = arena_list(scratch);
  EACH(TdRoot, root, roots)
    if (g_hash_table_contains(visits.failed, g_hash_table_lookup(covers, root)))
      g_ptr_array_add(rest, root);
  traced_each_root(program, rest, visit, context);
}

typedef struct {
  Program *program;
  Arena *holder;
  Tracing tracing;
} Keeper;

static void keep_root(void *root, void *context) {
  const Keeper *keeper = context;
  g_autoptr(Arena) scratch = arena_new();
  store_keep(program_store(keeper->program), keeper->holder,
             evaluation_of(keeper->program, scratch, root, keeper->tracing));
}

void evaluations_start(Program *program, const GPtrArray *roots, Tracing tracing) {
  Arena *arena = program_arena(program);
  const GPtrArray *outer = uncovered(arena, roots, covers_of_roots(program, roots));
  if (outer->len && outer->len <= MOST_KEPT && !program_settings(program)->is_frugal)
    parallel_start(arena, outer, keep_root,
                   ARENA_KEEP(arena, Keeper, program, arena_child(arena), tracing));
}

static size_t longest_prefix(const TdRoot *root, const char *name) {
  size_t longest = 0;
  EACH(const TdRecord, record, root->records) {
    const TdDecl *decl = record->decl;
    if (decl->owner || (decl->kind != TD_DECL_DEFM && (decl->kind != TD_DECL_DEF || decl->name)))
      continue;
    const TdNode *first = td_child(record->statement.node, TD_AS_NAME);
    first = first && first->kind == TD_PASTE ? td_child(first, TD_AS_ITEM) : first;
    Place text = first ? td_content(record->statement.unit->file, first) : NOWHERE;
    if (text.length > longest && !strncmp(name, place_text(text), text.length))
      longest = text.length;
  }
  return longest;
}

GPtrArray *traced_roots_for(Program *program, const char *name, const char *file) {
  GPtrArray *sources = arena_list(program_arena(program));
  EACH(const char, path, snapshot_files_in(program_snapshot(program), LANGUAGE_TABLEGEN))
    if ((file ? path_ends_with(path, file) : !path_is_test(path)) &&
        snapshot_read(program_snapshot(program), path))
      g_ptr_array_add(sources, (Source *)snapshot_read(program_snapshot(program), path));
  const GPtrArray *outlines = program_affected_outlines(program, sources);
  if (outlines->len <= FEW_ROOTS || !name)
    return program_affected_roots(program, sources);
  const GPtrArray *roots =
      td_project_bind(program_td(program), makers_among(program, outlines, name));
  GPtrArray *likely = arena_list(program_arena(program));
  size_t best = SHORTEST_TELLING_PREFIX;
  EACH(TdRoot, root, roots)
    best = MAX(best, longest_prefix(root, name));
  EACH(TdRoot, root, roots)
    if (g_hash_table_contains(root->globals, name) || longest_prefix(root, name) == best ||
        td_maker_of(root, name).def)
      g_ptr_array_add(likely, root);
  return likely;
}

Place traced_origin(const EvValue *string, size_t offset, size_t length) {
  for (uint32_t i = 0; i < string->count; i++) {
    const EvValue *piece = string->items[i];
    size_t own = ev_length(ev_piece_text(piece));
    if (offset < own)
      return offset + length <= own ? ev_piece_part(piece, offset, length) : NOWHERE;
    offset -= own;
  }
  return NOWHERE;
}
