// A declaration is a candidate if its name stands only once in each root that holds it. That goes
// by tokens, so it covers strings, each arm of an #ifdef, and text that does not parse.

#include "unused/readers.h"

#include "base/paths.h"
#include "base/tokens.h"
#include "base/words.h"
#include "refactor/sweep/unseen.h"

typedef struct {
  Program *program;
  Arena *arena;
  GHashTable *sources_with; // A word -> the sources that have it, once for each time, up to two.
  GHashTable *roots_of;     // A source -> the set of its TdRootOutline.
} Census;

static void count_word(const Census *census, const Source *source, const char *word) {
  GPtrArray *sources = table_list(census->arena, census->sources_with, word);
  if (sources->len < 2 || sources->pdata[sources->len - 2] != source)
    g_ptr_array_add(sources, (Source *)source);
}

static void count_words(const Census *census, const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_TABLEGEN);
  for (int at = 0; at < tokens.count; at++) {
    Place token = tokens.items[at].place;
    for (uint32_t i = 0; tokens.items[at].kind != TOKEN_COMMENT && i < token.length; i++) {
      size_t length = word_length(place_text(token) + i);
      if (length)
        count_word(census, source, intern(place_text(token) + i, length));
      // The letter of an escape is no part of the next word.
      if (length > 1 && i && place_text(token)[i - 1] == '\\')
        count_word(census, source, intern(place_text(token) + i + 1, length - 1));
      i += (uint32_t)length;
    }
  }
}

static void take_census(const Census *census, const GPtrArray *outlines) {
  EACH(TdRootOutline, root, outlines)
    EACH(Source, source, root->sources) {
      if (!g_hash_table_contains(census->roots_of, source)) {
        g_hash_table_insert(census->roots_of, source, arena_table(census->arena));
        count_words(census, source);
      }
      g_hash_table_add(g_hash_table_lookup(census->roots_of, source), root);
    }
}

static bool share_root(const Census *census, const Source *first, const Source *second) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, g_hash_table_lookup(census->roots_of, first));
  for (void *root; g_hash_table_iter_next(&each, &root, NULL);)
    if (g_hash_table_contains(g_hash_table_lookup(census->roots_of, second), root))
      return true;
  return false;
}

static bool stands_once(const Census *census, const Source *own, const char *name) {
  unsigned count = 0;
  EACH(const Source, source, g_hash_table_lookup(census->sources_with, name))
    if (share_root(census, own, source) && ++count > 1)
      return false;
  return count == 1;
}

static unsigned count_nodes(const TdNode *top, TdKind kind, const char *text) {
  unsigned count = 0;
  for (const TdNode *node = top; node < top + top->size; node++)
    count += node->kind == kind && (!text || node->text == text);
  return count;
}

// `Pat<...>` as a value makes a record, whoever reads that value.
static bool is_candidate(const Census *census, const TdFile *file, const TdNode *node) {
  const TdNode *name = td_child(node, TD_AS_NAME);
  if (!name || name->kind != TD_IDENTIFIER)
    return false;
  switch (node->kind) {
  case TD_PARAMETER:
    return count_nodes(td_parent(node), TD_IDENTIFIER, name->text) == 1 &&
           !td_has_error(file, td_place(file, td_parent(node)));
  case TD_DEF:
    return !td_enclosing(node, TD_MULTICLASS) && !td_enclosing(node, TD_DEFSET) &&
           !td_enclosing(node, TD_FOREACH) && stands_once(census, file->source, name->text);
  case TD_FIELD:
  case TD_DEFVAR:
    return !count_nodes(node, TD_INSTANCE, NULL) && stands_once(census, file->source, name->text);
  case TD_CLASS:
  case TD_MULTICLASS:
    return stands_once(census, file->source, name->text);
  default:
    return false;
  }
}

// Two values of such a class may differ in nothing but an argument, and be two records on purpose.
static GHashTable *instantiated_classes(const Census *census) {
  GHashTable *names = arena_table(census->arena);
  GHashTableIter each;
  g_hash_table_iter_init(&each, census->roots_of);
  for (void *source; g_hash_table_iter_next(&each, &source, NULL);) {
    const TdFile *file = td_project_file(program_td(census->program), source);
    for (const TdNode *node = file->nodes; node < file->nodes + file->nodes->size; node++)
      if (node->kind == TD_INSTANCE)
        g_hash_table_add(names, (char *)td_name(file, node));
  }
  return names;
}

static GPtrArray *candidates_in(const Census *census, const GPtrArray *sources) {
  GPtrArray *candidates = arena_list(census->arena);
  GHashTable *instantiated = instantiated_classes(census);
  EACH(const Source, source, sources) {
    const TdFile *file = td_project_file(program_td(census->program), source);
    for (const TdNode *node = file->nodes + 1; node < file->nodes + file->nodes->size; node++)
      if (td_declared_kind(node) && is_candidate(census, file, node) &&
          (node->kind != TD_PARAMETER ||
           !g_hash_table_contains(instantiated, td_name(file, td_parent(node)))))
        g_ptr_array_add(candidates, ARENA_KEEP(census->arena, Unused, td_declared_kind(node),
                                               td_name(file, node), file, node));
  }
  return candidates;
}

static GPtrArray *outermost(Arena *arena, const GPtrArray *all) {
  GPtrArray *kept = arena_list(arena);
  const Unused *last = NULL;
  EACH(Unused, unused, all)
    if (!last || last->file != unused->file || unused->node >= last->node + last->node->size)
      g_ptr_array_add(kept, (Unused *)(last = unused));
  return kept;
}

GPtrArray *unused_find(Program *program, const GPtrArray *paths) {
  Arena *arena = program_arena(program);
  Snapshot *snapshot = program_snapshot(program);
  GPtrArray *sources = arena_list(arena);
  // A test may be odd on purpose.
  EACH(const char, path, snapshot_files_in(snapshot, LANGUAGE_TABLEGEN))
    if (path_is_chosen(path, paths) && !path_is_test_input(path) && snapshot_read(snapshot, path))
      g_ptr_array_add(sources, (Source *)snapshot_read(snapshot, path));
  const GPtrArray *roots = program_affected_roots(program, sources);
  program_warn_of_gaps(program, sources);
  Census census = {program, arena, arena_table(arena), arena_table(arena)};
  take_census(&census, td_project_holders(program_td(program), sources));
  const GPtrArray *left = readers_in_records(program, roots, candidates_in(&census, sources));
  GPtrArray *found = outermost(arena, readers_in_code(program, left));
  GPtrArray *sought = arena_list(arena);
  EACH(const Unused, unused, found)
    g_ptr_array_add(sought, ARENA_KEEP(arena, Sought, unused->name, unused->file->source->path));
  unseen_report(program, sought);
  return found;
}
