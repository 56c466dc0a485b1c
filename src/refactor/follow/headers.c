#include "refactor/follow/headers.h"

#include "base/paths.h"
#include "links/declarations.h"
#include "program/evaluations.h"
#include "tblgen/at-hand.h"
#include "tblgen/pack.h"

#include <string.h>

typedef struct {
  const char *name, *includer;
  const Recipe *recipe;
  TdRootOutline *root;
  const Run *run; // NULL if no generator is at hand.
} Header;

typedef struct {
  Arena *arena;
  Program *program;
  GPtrArray *files, *folders, *headers;
  GHashTable *seen;     // Those files, and the names of those headers.
  GHashTable *outlines; // By the path of the root.
} HeaderSearch;

static void read_includes(const HeaderSearch *search, const char *file) {
  EACH(const CxxInclude, include, cxx_graph_includes(program_graph(search->program), file)) {
    const char *path = program_resolve_include(search->program, file, include);
    if (include->folder)
      list_add_once(search->folders, include->folder);
    if (!g_hash_table_add(search->seen, (char *)(path ? path : include->name)))
      continue;
    if (path)
      g_ptr_array_add(search->files, (char *)path);
    else if (cxx_is_fragment(include->name))
      g_ptr_array_add(search->headers, ARENA_KEEP(search->arena, Header, include->name, file));
  }
}

static const Recipe *recipe_of(const HeaderSearch *search, const Header *header) {
  const Recipe *recipe = recipe_for_output(search->arena, search->program,
                                           path_join(path_folder(header->includer), header->name));
  EACH(const char, folder, search->folders)
    if (!recipe)
      recipe = recipe_for_output(search->arena, search->program, path_join(folder, header->name));
  return recipe && declarations_cover(program_link_table(search->program), recipe->back_end) &&
                 snapshot_read(program_snapshot(search->program), recipe->root)
             ? recipe
             : NULL;
}

static TdRootOutline *outline_of(const HeaderSearch *search, const char *root) {
  if (!g_hash_table_contains(search->outlines, root))
    g_hash_table_insert(
        search->outlines, (char *)root,
        td_outline_root(program_arena(search->program), program_snapshot(search->program),
                        (TdRootSpec){root, program_settings(search->program)->folders}));
  return g_hash_table_lookup(search->outlines, root);
}

static const char *text_of(const HeaderSearch *search, const Header *header) {
  Arena *arena = program_arena(search->program);
  if (header->run && header->run->end == CHILD_SUCCEEDED)
    return unpack_text(arena, header->run->packed);
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *outlines = arena_list(scratch);
  g_ptr_array_add(outlines, header->root);
  const TdRoot *root = td_project_bind(program_td(search->program), outlines)->pdata[0];
  const Evaluation *evaluation =
      evaluation_of(search->program, scratch, root, TRACE_NONE)->evaluation;
  return evaluation ? declarations_text(arena, search->program, evaluation,
                                        header->recipe->back_end, header->recipe->arguments)
                    : NULL;
}

GPtrArray *headers_for(Program *program, const GPtrArray *places) {
  g_autoptr(Arena) arena = arena_new();
  HeaderSearch search = {arena,
                         program,
                         arena_list(arena),
                         arena_list(arena),
                         arena_list(arena),
                         arena_table(arena),
                         arena_table(arena)};
  EACH(const Place, place, places)
    if (g_hash_table_add(search.seen, (char *)place->source->path))
      g_ptr_array_add(search.files, (char *)place->source->path);
  EACH(const char, file, search.files)
    read_includes(&search, file);
  EACH(const char, folder, program_settings(program)->folders)
    list_add_once(search.folders, folder);
  Generators *generators = generators_new(arena, program);
  EACH(Header, header, search.headers) {
    header->recipe = recipe_of(&search, header);
    header->root = header->recipe ? outline_of(&search, header->recipe->root) : NULL;
    header->run =
        header->recipe ? generators_plan(generators, header->root, header->recipe, NULL) : NULL;
  }
  generators_perform(generators);
  GPtrArray *sources = arena_list(program_arena(program));
  EACH(const Header, header, search.headers) {
    const char *text = header->recipe ? text_of(&search, header) : NULL;
    if (text)
      g_ptr_array_add(
          sources, (Source *)source_new(program_arena(program), header->name, text, strlen(text)));
  }
  return sources;
}
