#include "check/half-done.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "td-sema/term.h"

GHashTable *half_done_by_line(Arena *arena, const GPtrArray *vanished) {
  GHashTable *by_line = place_table(arena);
  EACH(Vanished, one, vanished)
    if (one->name && !one->is_local) {
      Place line = source_line(one->place.source, place_line(one->place));
      g_ptr_array_add(table_list(arena, by_line, place_keep(arena, line)), one);
    }
  return by_line;
}

static const Vanished *cause_within(const TreeChange *change, Place statement,
                                    const Vanished *cause) {
  uint32_t last = source_line_of(statement.source, place_end(statement));
  for (uint32_t number = place_line(statement); number <= last; number++) {
    Place line = source_line(statement.source, number);
    EACH(const Vanished, vanished, g_hash_table_lookup(change->vanished_on, &line))
      if (place_holds(statement, vanished->place) && (!cause || !cause->successor))
        cause = vanished;
  }
  return cause;
}

const Vanished *half_done_cause(const TreeChange *change, const RecordSummary *record) {
  const Vanished *cause = NULL;
  EACH(const Place, statement, record->statements)
    if (!delta_new_line(change->delta, *statement))
      cause = cause_within(change, *statement, cause);
  return cause;
}

// For each `TdRootOutline *` that is still a root, its `TdRoot *` before and after, in turns.
static GPtrArray *bind_pairs(const TreeChange *change, const GPtrArray *wanted) {
  GPtrArray *olds = arena_list(change->arena);
  GPtrArray *news = arena_list(change->arena);
  EACH(TdRootOutline, old, wanted)
    EACH(TdRootOutline, new, td_project_outlines(program_td(change->after)))
      if (new->spec.path == old->spec.path && list_add_once(olds, old))
        g_ptr_array_add(news, new);
  ListCursor after = {td_project_bind(program_td(change->after), news)};
  GPtrArray *pairs = arena_list(change->arena);
  EACH(TdRoot, before, td_project_bind(program_td(change->before), olds)) {
    g_ptr_array_add(pairs, before);
    g_ptr_array_add(pairs, list_next(&after));
  }
  return pairs;
}

bool half_done_knows(const TdRoot *root, const char *name) {
  return g_hash_table_contains(root->globals, name) || td_maker_of(root, name).def;
}

// Where a stale use stops the evaluation, binding still shows that some records are gone.
static bool is_lost(const TreeChange *change, const ChangedRoot *root,
                    const RecordSummary *record) {
  if (!root->after->failure)
    return !g_hash_table_contains(root->after->record_named, record->name);
  return half_done_cause(change, record) && !half_done_knows(root->after->root, record->name) &&
         half_done_knows(root->before->root, record->name);
}

// A root that only adds to another is bound, and takes that one's records for its own.
static RootSummary *summary_like(Arena *arena, const RootSummary *base, const TdRoot *root) {
  return ARENA_KEEP(arena, RootSummary, .arena = arena, .root = root, .home = base->home,
                    .failure = base->failure, .rows = base->rows,
                    .record_named = base->record_named, .spelling_keyed = base->spelling_keyed);
}

static void add_root(const TreeChange *change, const RootSummary *before, const RootSummary *after,
                     GPtrArray *roots) {
  ChangedRoot *root = ARENA_KEEP(change->arena, ChangedRoot, .before = before, .after = after,
                                 .lost = arena_list(change->arena));
  EACH(RecordSummary, record, before->records)
    if (is_lost(change, root, record))
      g_ptr_array_add(root->lost, record);
  g_ptr_array_add(roots, root);
}

static void evaluate(const TreeChange *change, const GPtrArray *wanted, GPtrArray *roots) {
  GPtrArray *labels = arena_list(change->arena);
  EACH(const Vanished, vanished, change->vanished)
    if (vanished->kind == KIND_OPERAND)
      list_add_once(labels, intern_string(place_intern(vanished->place) + 1));
  SummaryQuery query = {
      1U << LINK_GENERATED | 1U << LINK_MEMBER | 1U << LINK_DEMANDED | 1U << LINK_TEXT, labels};
  const GPtrArray *summaries = summaries_of(change->after, bind_pairs(change, wanted), query);
  for (guint i = 0; i < summaries->len; i += 2) {
    add_root(change, summaries->pdata[i], summaries->pdata[i + 1], roots);
    g_ptr_array_add(change->summaries, summaries->pdata[i + 1]);
  }
}

static void add_edited_classes(const TreeChange *change, const FileDelta *file, GHashTable *names) {
  const TdFile *syntax = td_project_file(program_td(change->after), file->after);
  EACH(const Place, line, file->added)
    for (const TdNode *node = td_node_at(syntax, place_end(*line) - (line->length > 0)); node;
         node = td_parent(node))
      if (node->kind == TD_CLASS || node->kind == TD_MULTICLASS)
        g_hash_table_add(names, (char *)td_name(syntax, node));
}

// The names that are gone, or of a record the start that a lookup would paste the rest to. With
// them come the classes that are edited.
static GPtrArray *lost_names(const TreeChange *change, const ChangedRoot *base) {
  GHashTable *texts = arena_table(change->arena);
  EACH(const Vanished, vanished, change->vanished)
    if (vanished->name && !vanished->is_local && place_is_tablegen(vanished->place))
      g_hash_table_add(texts, (char *)vanished->name);
  EACH(const FileDelta, file, change->edited)
    if (file->before && file->after)
      add_edited_classes(change, file, texts);
  EACH(const RecordSummary, record, base->lost)
    g_hash_table_add(texts, (char *)intern_string(
                                pattern_find(change->arena, "^[^_]*(_[^_]*_?)?", record->name, 0)));
  return table_keys(change->arena, texts);
}

// Every target includes the intrinsics of all others, and few of them name a given one.
static bool adds_a_mention(const TdRootOutline *root, const TdRoot *base, const GPtrArray *texts) {
  EACH(const Source, source, root->sources)
    EACH(const char, text, program_root_holds(base, source->path) ? NULL : texts)
      if (strstr(source->text, text))
        return true;
  return false;
}

GPtrArray *half_done_roots(const TreeChange *change) {
  Arena *arena = change->arena;
  GPtrArray *sources = arena_list(arena);
  EACH(const FileDelta, file, change->edited)
    if (file->before)
      g_ptr_array_add(sources, (Source *)file->before);
  const GPtrArray *affected = program_affected_outlines(change->before, sources);
  GPtrArray *wanted = arena_list(arena);
  EACH(TdRootOutline, root, affected)
    if (!td_outline_base(root, affected, sources))
      g_ptr_array_add(wanted, root);
  GPtrArray *bases = arena_list(arena);
  evaluate(change, wanted, bases);
  g_ptr_array_set_size(wanted, 0);
  GPtrArray *roots = arena_list(arena);
  EACH(ChangedRoot, base, bases) {
    g_ptr_array_add(roots, base);
    const TdRoot *included = base->before->root;
    const GPtrArray *texts = NULL;
    GPtrArray *beside = arena_list(arena);
    EACH(TdRootOutline, root, affected) {
      const TdRootOutline *own = td_outline_base(root, affected, sources);
      if (!own || own->spec.path != included->path)
        continue;
      texts = texts ? texts : lost_names(change, base);
      if (adds_a_mention(root, included, texts))
        g_ptr_array_add(
            path_folder(root->spec.path) == path_folder(included->path) ? beside : wanted, root);
    }
    const GPtrArray *pairs = bind_pairs(change, beside);
    for (guint i = 0; i < pairs->len; i += 2)
      add_root(change, summary_like(arena, base->before, pairs->pdata[i]),
               summary_like(arena, base->after, pairs->pdata[i + 1]), roots);
  }
  evaluate(change, wanted, roots);
  return roots;
}
