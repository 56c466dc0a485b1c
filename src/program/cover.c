#include "program/cover.h"

#include "base/paths.h"
#include "base/tokens.h"

#include <string.h>

typedef struct {
  void *item;
  TdRootSpec spec;
  const Source *own, *first_include;
} Candidate;

static bool starts_with_include(const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  Tokens tokens = tokens_of(scratch, source, LANGUAGE_TABLEGEN);
  int first = tokens.count && tokens.items[0].kind == TOKEN_COMMENT ? tokens_step(tokens, 0, 1) : 0;
  return tokens_is(tokens, first, "include");
}

// Outside a target, a root's own name tells which files are generated from it.
static bool is_cover(Program *program, const Candidate *outer, const Candidate *inner) {
  const char *folder = path_folder(inner->spec.path);
  return outer != inner && folder == path_folder(outer->spec.path) &&
         conventions_target_of(&program_link_table(program)->conventions, folder) == folder &&
         lists_equal(outer->spec.folders, inner->spec.folders) &&
         lists_equal(outer->spec.defines, inner->spec.defines) && starts_with_include(outer->own);
}

static GHashTable *covers_among(Program *program, const GPtrArray *candidates) {
  GHashTable *found = arena_table(program_arena(program));
  g_autoptr(GHashTable) covering = g_hash_table_new(NULL, NULL);
  EACH(const Candidate, inner, candidates)
    EACH(const Candidate, outer, g_hash_table_contains(covering, inner) ? NULL : candidates)
      if (outer->first_include == inner->own && !g_hash_table_contains(found, outer->item) &&
          is_cover(program, outer, inner)) {
        g_hash_table_insert(found, inner->item, outer->item);
        g_hash_table_add(covering, (Candidate *)outer);
      }
  return found;
}

static const Source *source_of(const TdRoot *root, guint unit) {
  return unit < root->units->len ? ((const TdUnit *)root->units->pdata[unit])->file->source : NULL;
}

GHashTable *covers_of_roots(Program *program, const GPtrArray *roots) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *candidates = arena_list(scratch);
  EACH(TdRoot, root, roots)
    g_ptr_array_add(candidates,
                    ARENA_KEEP(scratch, Candidate, root, {root->path, root->folders, root->defines},
                               source_of(root, 0), source_of(root, 1)));
  return covers_among(program, candidates);
}

GHashTable *covers_of_outlines(Program *program, const GPtrArray *outlines) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *candidates = arena_list(scratch);
  EACH(TdRootOutline, outline, outlines) {
    const GPtrArray *sources = outline->sources;
    g_ptr_array_add(candidates,
                    ARENA_KEEP(scratch, Candidate, outline, outline->spec, sources->pdata[0],
                               sources->len > 1 ? sources->pdata[1] : NULL));
  }
  return covers_among(program, candidates);
}

GPtrArray *uncovered(Arena *arena, const GPtrArray *items, GHashTable *covers) {
  GPtrArray *rest = arena_list(arena);
  EACH(void, item, items)
    if (!g_hash_table_contains(covers, item))
      g_ptr_array_add(rest, item);
  return rest;
}
