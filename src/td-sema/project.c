#include "td-sema/project.h"

#include "base/parallel.h"
#include "td-sema/bind.h"

// What all projects over one disk share.
typedef struct {
  Arena *arena;      // Guarded by `lock`, like the tables.
  GHashTable *files; // Source -> TdFile; NULL while it is being parsed.
  GHashTable *bound; // Path -> each TdRoot that was bound from it.
  GMutex lock;
  GCond parsed;
} Cache;

struct TdProject {
  Arena *arena;
  Snapshot *snapshot;
  TdOptions options;
  Cache *cache;
  GPtrArray *outlines;
  GHashTable *roots; // TdRootOutline -> TdRoot.
};

static TdProject *project_over(Arena *arena, Snapshot *snapshot, TdOptions options, Cache *cache) {
  TdProject *project = ARENA_NEW(arena, TdProject);
  *project = (TdProject){arena, snapshot, options, cache, .roots = arena_table(arena)};
  return project;
}

TdProject *td_project_new(Arena *arena, Snapshot *snapshot, TdOptions options) {
  Cache *cache = ARENA_NEW(arena, Cache);
  *cache = (Cache){arena_child(arena), arena_table(arena), arena_table(arena)};
  return project_over(arena, snapshot, options, cache);
}

TdProject *td_project_derive(TdProject *base, Snapshot *snapshot) {
  return project_over(base->arena, snapshot, base->options, base->cache);
}

const TdFile *td_project_file(TdProject *project, const Source *source) {
  Cache *cache = project->cache;
  g_mutex_lock(&cache->lock);
  void *file = NULL;
  while (g_hash_table_lookup_extended(cache->files, source, NULL, &file) && !file)
    g_cond_wait(&cache->parsed, &cache->lock);
  if (!file) {
    Arena *arena = arena_child(cache->arena);
    g_hash_table_insert(cache->files, (Source *)source, NULL);
    g_mutex_unlock(&cache->lock);
    file = (TdFile *)td_parse(arena, source);
    g_mutex_lock(&cache->lock);
    g_hash_table_insert(cache->files, (Source *)source, file);
    g_cond_broadcast(&cache->parsed);
  }
  g_mutex_unlock(&cache->lock);
  return file;
}

static const TdFile *read_file(void *project, const Source *source) {
  return td_project_file(project, source);
}

static void parse_job(void *source, void *project) { td_project_file(project, source); }

static void bind_job(void *item, void *context) {
  const TdRootOutline *outline = item;
  TdProject *project = context;
  Cache *cache = project->cache;
  g_mutex_lock(&cache->lock);
  Arena *arena = arena_child(cache->arena);
  g_mutex_unlock(&cache->lock);
  TdReader reader = {project->snapshot, project->options.dialect, read_file, project};
  TdRoot *root = (TdRoot *)td_bind(arena, &reader, &outline->spec);
  HOLD_LOCK(&cache->lock);
  g_ptr_array_add(table_list(cache->arena, cache->bound, root->path), root);
  g_hash_table_insert(project->roots, item, root);
}

static bool is_current(TdProject *project, const TdRoot *root, const TdRootOutline *outline) {
  // A file that it missed may be there now.
  if (root->missing_includes->len && root->units->len < outline->sources->len)
    return false;
  EACH(const TdUnit, unit, root->units)
    if (snapshot_read(project->snapshot, unit->file->source->path) != unit->file->source)
      return false;
  return true;
}

static int larger_first(const void *a, const void *b) {
  uint32_t first = (*(Source *const *)a)->length;
  uint32_t second = (*(Source *const *)b)->length;
  return (first < second) - (first > second);
}

GPtrArray *td_project_bind(TdProject *project, const GPtrArray *outlines) {
  g_autoptr(GPtrArray) unbound = g_ptr_array_new();
  g_autoptr(GPtrArray) unparsed = g_ptr_array_new();
  EACH(TdRootOutline, outline, outlines) {
    if (g_hash_table_contains(project->roots, outline))
      continue;
    EACH(TdRoot, root, g_hash_table_lookup(project->cache->bound, outline->spec.path))
      if (is_current(project, root, outline))
        g_hash_table_insert(project->roots, outline, root);
    if (g_hash_table_contains(project->roots, outline))
      continue;
    g_ptr_array_add(unbound, outline);
    EACH(const Source, source, outline->sources)
      if (!g_hash_table_contains(project->cache->files, source))
        list_add_once(unparsed, source);
  }
  g_ptr_array_sort(unparsed, larger_first);
  parallel_each("Parsing TableGen", unparsed, parse_job, project);
  parallel_each("Binding TableGen", unbound, bind_job, project);
  GPtrArray *roots = arena_list(project->arena);
  EACH(const TdRootOutline, outline, outlines)
    g_ptr_array_add(roots, g_hash_table_lookup(project->roots, outline));
  return roots;
}

const GPtrArray *td_project_outlines(TdProject *project) {
  if (!project->outlines)
    project->outlines = td_outline_roots(project->arena, project->snapshot, project->options.roots,
                                         project->options.folders, project->options.within);
  return project->outlines;
}

typedef struct {
  TdProject *project;
  TdRootOutline *outline;
  TdListener listener;
  const TdRoot *root;
} Stream;

typedef enum { UNCLAIMED, CLAIMED, PARSED } Progress;

static Progress progress_of(Cache *cache, const Source *source) {
  HOLD_LOCK(&cache->lock);
  void *file = NULL;
  return !g_hash_table_lookup_extended(cache->files, source, NULL, &file) ? UNCLAIMED
         : file                                                           ? PARSED
                                                                          : CLAIMED;
}

static void parse_ahead(void *source, void *context) {
  TdProject *project = ((Stream *)context)->project;
  if (progress_of(project->cache, source) == UNCLAIMED)
    td_project_file(project, source);
}

// While another thread has the file that the binder needs, this one parses those that follow.
static const TdFile *read_or_help(void *context, const Source *source) {
  Stream *stream = context;
  EACH(Source, later, stream->outline->sources)
    if (progress_of(stream->project->cache, source) == CLAIMED)
      parse_ahead(later, stream);
  return td_project_file(stream->project, source);
}

static void bind_stream(void *context) {
  Stream *stream = context;
  TdProject *project = stream->project;
  TdReader reader = {project->snapshot, project->options.dialect, read_or_help, stream,
                     stream->listener};
  stream->root = td_bind(project->arena, &reader, &stream->outline->spec);
}

const TdRoot *td_project_root(TdProject *project, TdRootSpec spec, TdListener listener) {
  Stream stream = {project, td_outline_root(project->arena, project->snapshot, spec), listener};
  parallel_beside(stream.outline->sources, parse_ahead, bind_stream, &stream);
  return stream.root;
}

GPtrArray *td_project_rebind(TdProject *project, const TdProject *earlier, const GPtrArray *roots) {
  g_autoptr(GPtrArray) outlines = g_ptr_array_new();
  EACH(const TdRoot, root, roots) {
    TdRootSpec spec = {snapshot_model(earlier->snapshot, project->snapshot, root->path),
                       root->folders, root->defines};
    g_ptr_array_add(outlines, td_outline_root(project->arena, project->snapshot, spec));
  }
  return td_project_bind(project, outlines);
}

static bool shares_any(GHashTable *set, const GPtrArray *items) {
  EACH(void, item, items)
    if (g_hash_table_contains(set, item))
      return true;
  return false;
}

// Binds the roots that seem to hold one of `wanted`, and takes what they do hold out of that set.
static void add_roots(TdProject *project, GHashTable *wanted, bool (*is_unwanted)(const char *path),
                      GPtrArray *roots) {
  g_autoptr(GPtrArray) outlines = g_ptr_array_new();
  EACH(TdRootOutline, outline, td_project_outlines(project))
    if (shares_any(wanted, outline->sources) && !(is_unwanted && is_unwanted(outline->spec.path)))
      g_ptr_array_add(outlines, outline);
  EACH(const TdRoot, root, td_project_bind(project, outlines)) {
    list_add_once(roots, root);
    EACH(const TdUnit, unit, root->units)
      g_hash_table_remove(wanted, unit->file->source);
  }
}

GPtrArray *td_project_roots_except(TdProject *project, const GPtrArray *sources,
                                   bool (*is_unwanted)(const char *path)) {
  GPtrArray *roots = arena_list(project->arena);
  if (sources->len == 0)
    return roots;
  g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
  EACH(Source, source, sources)
    g_hash_table_add(wanted, source);
  add_roots(project, wanted, is_unwanted, roots);

  // What is left was only included from a comment, or in a cycle. It stands on its own.
  EACH(Source, source, is_unwanted ? NULL : sources) {
    if (!g_hash_table_contains(wanted, source))
      continue;
    TdRootOutline *outline = ARENA_NEW(project->arena, TdRootOutline);
    *outline =
        (TdRootOutline){{source->path, project->options.folders}, arena_list(project->arena)};
    g_ptr_array_add(outline->sources, source);
    g_ptr_array_add(project->outlines, outline);
    add_roots(project, wanted, is_unwanted, roots);
  }
  return roots;
}

GPtrArray *td_project_roots(TdProject *project, const GPtrArray *sources) {
  return td_project_roots_except(project, sources, NULL);
}

GPtrArray *td_project_sites(TdProject *project, Place place) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new();
  g_ptr_array_add(sources, (Source *)place.source);
  GPtrArray *sites = arena_list(project->arena);
  EACH(const TdRoot, root, td_project_roots(project, sources))
    EACH(const TdUnit, unit, root->units) {
      if (unit->file->source != place.source)
        continue;
      TdSite *site = ARENA_NEW(project->arena, TdSite);
      *site = (TdSite){unit, td_node_at(unit->file, place.offset)};
      g_ptr_array_add(sites, site);
    }
  return sites;
}
