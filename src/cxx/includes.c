#include "cxx/includes.h"

#include "base/parallel.h"
#include "base/paths.h"

#include <string.h>

typedef struct {
  GPtrArray *paths;
  GHashTable *set;
} Closure;

struct CxxGraph {
  Arena *arena; // Guarded by `lock` while all files are resolved, like `includes`.
  Search *search;
  Snapshot *snapshot;
  GHashTable *folders;
  GHashTable *includes, *includers;
  GHashTable *searched;      // The includers of the first few files that were asked about.
  GHashTable *below, *above; // Path -> Closure.
  GHashTable *companies;
  GMutex lock;
};

static bool has_suffix(const char *path, const char *const *suffixes) {
  const char *suffix = strrchr(path, '.');
  return suffix && g_strv_contains(suffixes, suffix);
}

bool cxx_is_source(const char *path) {
  return has_suffix(path,
                    (const char *const[]){".cpp", ".c", ".cc", ".cxx", ".c++", ".cppm", NULL});
}

bool cxx_is_fragment(const char *path) {
  return has_suffix(path,
                    (const char *const[]){".def", ".inc", ".inl", ".ipp", ".tcc", ".tpp", NULL});
}

CxxGraph *cxx_graph_new(Arena *arena, Snapshot *snapshot, Search *search, GHashTable *folders) {
  CxxGraph *graph = ARENA_NEW(arena, CxxGraph);
  *graph = (CxxGraph){.arena = arena_child(arena),
                      .snapshot = snapshot,
                      .search = search,
                      .folders = folders,
                      .includes = arena_table(arena),
                      .searched = arena_table(arena),
                      .below = arena_table(arena),
                      .above = arena_table(arena),
                      .companies = arena_table(arena)};
  return graph;
}

// How likely it is that the build searches `folder` for this includer; 0 if not at all.
static unsigned plausibility(const char *folder, const char *includer, const CxxInclude *include,
                             bool is_only_match) {
  bool is_public = !strcmp(path_base(folder), "include");
  bool is_own = path_is_under(includer, is_public ? path_folder(folder) : folder);
  // A tree that holds a C library must not have it taken for the system's.
  if (include->is_angled && !(is_public && is_own))
    return 0;
  if (!is_own && !is_only_match && !strchr(include->name, '/') &&
      path_shared_depth(folder, includer) == 0 && strchr(folder, '/'))
    return 0;
  g_autofree char *fenced = g_strconcat(folder, "/", NULL);
  return 1U + is_public + (path_shared_depth(fenced, includer) << 1) + ((unsigned)is_own << 16);
}

static void resolve(const CxxGraph *graph, const char *includer, CxxInclude include,
                    GArray *found) {
  const char *beside = path_join(path_folder(includer), include.name);
  if (!include.is_angled && snapshot_has(graph->snapshot, beside)) {
    include.path = beside;
    g_array_append_val(found, include);
    return;
  }
  guint count = found->len;
  unsigned best = 0;
  g_autoptr(GPtrArray) matches = snapshot_find(graph->snapshot, include.name);
  EACH(const char, match, matches) {
    CxxInclude choice = {include.name, match, path_strip(match, include.name), include.is_angled};
    unsigned score = plausibility(choice.folder, includer, &choice, matches->len == 1);
    if (g_hash_table_contains(graph->folders, choice.folder))
      g_array_append_val(found, choice);
    if (score > best) {
      best = score;
      include = choice;
    }
  }
  if (found->len == count && (include.path || !include.is_angled))
    g_array_append_val(found, include);
}

typedef struct {
  const char *path;
  const char **includes;
} Includer;

static void resolve_all(void *item, void *context) {
  const Includer *includer = item;
  const char *path = includer->path;
  CxxGraph *graph = context;
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(CxxInclude));
  for (const char **name = includer->includes; *name; name++)
    resolve(graph, path, (CxxInclude){intern_string(*name + 1), .is_angled = **name == '<'}, found);
  HOLD_LOCK(&graph->lock);
  GPtrArray *includes = table_list(graph->arena, graph->includes, path);
  CxxInclude *kept = ARENA_ARRAY(graph->arena, CxxInclude, found->len);
  for (guint i = 0; i < found->len; i++) {
    kept[i] = g_array_index(found, CxxInclude, i);
    g_ptr_array_add(includes, &kept[i]);
  }
}

const GPtrArray *cxx_graph_includes(CxxGraph *graph, const char *path) {
  if (!g_hash_table_contains(graph->includes, path))
    resolve_all(&(Includer){path, search_includes(graph->search, graph->snapshot, path)}, graph);
  return table_list(graph->arena, graph->includes, path);
}

static GPtrArray *includers_by_search(CxxGraph *graph, const char *path) {
  GPtrArray *includers = table_list(graph->arena, graph->searched, path);
  EACH(char, file, search_includers(graph->search, graph->snapshot, path_base(path)))
    EACH(const CxxInclude, include, cxx_graph_includes(graph, file))
      if (include->path == path)
        g_ptr_array_add(includers, file);
  return includers;
}

const GPtrArray *cxx_graph_includers(CxxGraph *graph, const char *path) {
  // Resolving the includes of the whole tree costs as much as so many searches.
  enum { MOST_SEARCHES = 16 };
  if (g_hash_table_contains(graph->searched, path))
    return g_hash_table_lookup(graph->searched, path);
  if (!graph->includers && g_hash_table_size(graph->searched) < MOST_SEARCHES)
    return includers_by_search(graph, path);
  if (!graph->includers) {
    const GPtrArray *files = snapshot_files_in(graph->snapshot, LANGUAGE_CXX);
    g_autoptr(Arena) scratch = arena_new();
    GPtrArray *unresolved = arena_list(scratch);
    search_read_all_cxx(graph->search, graph->snapshot);
    EACH(const char, file, files)
      if (!g_hash_table_contains(graph->includes, file))
        g_ptr_array_add(unresolved,
                        ARENA_KEEP(scratch, Includer, file,
                                   search_includes(graph->search, graph->snapshot, file)));
    parallel_each("Resolving includes", unresolved, resolve_all, graph);
    graph->includers = arena_table(graph->arena);
    EACH(char, file, files)
      EACH(const CxxInclude, include, cxx_graph_includes(graph, file))
        if (include->path)
          g_ptr_array_add(table_list(graph->arena, graph->includers, include->path), file);
  }
  return table_list(graph->arena, graph->includers, path);
}

static void extend(Closure *closure, const char *path) {
  if (path && g_hash_table_add(closure->set, (char *)path))
    g_ptr_array_add(closure->paths, (char *)path);
}

static const Closure *closure_of(CxxGraph *graph, GHashTable *direction, const char *path) {
  Closure *closure = g_hash_table_lookup(direction, path);
  if (closure)
    return closure;
  closure = ARENA_NEW(graph->arena, Closure);
  *closure = (Closure){arena_list(graph->arena), arena_table(graph->arena)};
  g_hash_table_insert(direction, (char *)path, closure);
  extend(closure, path);
  EACH(const char, member, closure->paths)
    if (direction == graph->below)
      EACH(const CxxInclude, include, cxx_graph_includes(graph, member))
        extend(closure, include->path);
    else
      EACH(const char, includer, cxx_graph_includers(graph, member))
        extend(closure, includer);
  return closure;
}

const GPtrArray *cxx_graph_reach(CxxGraph *graph, const char *path) {
  return closure_of(graph, graph->below, path)->paths;
}

bool cxx_graph_sees(CxxGraph *graph, const char *path, const char *other) {
  return path == other || g_hash_table_contains(closure_of(graph, graph->below, path)->set, other);
}

const char *cxx_graph_meeting(CxxGraph *graph, const char *path, const char *other) {
  if (cxx_graph_sees(graph, path, other))
    return path;
  GHashTable *seeing_other = closure_of(graph, graph->above, other)->set;
  EACH(const char, includer, closure_of(graph, graph->above, path)->paths)
    if (g_hash_table_contains(seeing_other, includer))
      return includer;
  return NULL;
}

GPtrArray *cxx_graph_units(Arena *arena, CxxGraph *graph, const char *path) {
  GPtrArray *units = arena_list(arena);
  EACH(char, viewer, closure_of(graph, graph->above, path)->paths)
    if (cxx_is_source(viewer) || cxx_graph_includers(graph, viewer)->len == 0)
      g_ptr_array_add(units, viewer);
  return units;
}

GPtrArray *cxx_graph_unresolved(Arena *arena, CxxGraph *graph, const GPtrArray *paths) {
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  EACH(const char, path, paths)
    for (const char **name = search_includes(graph->search, graph->snapshot, path); *name; name++) {
      bool is_outside = **name == '<' || !cxx_is_fragment(*name);
      EACH(const CxxInclude, include, is_outside ? cxx_graph_includes(graph, path) : NULL)
        is_outside &= !include->path || strcmp(include->name, *name + 1) != 0;
      if (is_outside)
        g_hash_table_add(names, (char *)*name);
    }
  return table_keys(arena, names);
}

const CxxCompany *cxx_graph_company(CxxGraph *graph, const char *path) {
  CxxCompany *company = g_hash_table_lookup(graph->companies, path);
  if (company)
    return company;
  company = ARENA_NEW(graph->arena, CxxCompany);
  g_hash_table_insert(graph->companies, (char *)path, company);
  g_autoptr(Arena) scratch = arena_new();
  Closure files = {.paths = arena_list(scratch), .set = arena_table(scratch)};
  EACH(const char, viewer, closure_of(graph, graph->above, path)->paths)
    extend(&files, viewer);
  EACH(const char, file, files.paths) {
    EACH(const CxxInclude, include, cxx_graph_includes(graph, file)) {
      extend(&files, include->path);
      company->has_generated |= !include->path && cxx_is_fragment(include->name);
    }
  }
  company->system_headers = arena_list(graph->arena);
  EACH(const char, name, cxx_graph_unresolved(scratch, graph, files.paths))
    if (*name == '<')
      g_ptr_array_add(company->system_headers, (char *)name);
  return company;
}
