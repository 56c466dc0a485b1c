#include "program/traced.h"

#include "base/parallel.h"
#include "base/paths.h"
#include "td-eval/text.h"
#include "td-sema/term.h"

#include <string.h>

// A shorter defm name says too little about which root a record is in.
enum { SHORTEST_TELLING_PREFIX = 3 };

typedef struct {
  const GPtrArray *roots;
  TracedVisitor visit;
  void *context;
  guint next;
  GMutex lock;
  GCond turn;
} Tour;

static bool trace_all(void *context, Place token) {
  (void)context;
  (void)token;
  return true;
}

// The pool starts its jobs in order, so the one whose turn it is has always started.
static void visit_root(void *root, void *context) {
  Tour *tour = context;
  g_autoptr(Arena) arena = arena_new();
  const Evaluation *evaluation = ev_evaluate(
      arena, root, (EvOptions){trace_all, .keeps_history = true}, diagnostics_new(arena));
  HOLD_LOCK(&tour->lock);
  while (tour->roots->pdata[tour->next] != root)
    g_cond_wait(&tour->turn, &tour->lock);
  tour->visit(root, evaluation, tour->context);
  tour->next++;
  g_cond_broadcast(&tour->turn);
}

void traced_each(const GPtrArray *roots, TracedVisitor visit, void *context) {
  parallel_each("Evaluating", roots, visit_root, &(Tour){roots, visit, context});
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
  GPtrArray *roots = program_affected_roots(program, sources);
  if (roots->len <= 2 || !name)
    return roots;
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
