#include "td-sema/project.h"

#include "base/parallel.h"
#include "base/timings.h"
#include "td-sema/bind.h"

struct TdProject {
  Arena *arena;
  Snapshot *snapshot;
  TdOptions options;
  Store *store;
  Arena *holder; // Of the stored results that the project has handed out.
  Concordance *concordance;
  const TdProject *base;  // The one that it is derived from, if any.
  const GPtrArray *found; // The outlines of the snapshot.
  GPtrArray *outlines;    // Those, and the files that have been made to stand on their own.
  GHashTable *names_in;   // For finding those.
  GHashTable *holders;    // Source -> the positions of the outlines that have it.
  guint listed;           // So many outlines are in that.
  GHashTable *files;      // Source -> TdFile.
  GHashTable *roots;      // TdRootOutline -> TdRoot.
  GMutex lock;            // Guards those two.
};

TdProject *td_project_new(Arena *arena, Store *store, Snapshot *snapshot, TdOptions options) {
  store = store ? store : store_new(arena, 0);
  return ARENA_KEEP(arena, TdProject, .arena = arena, .snapshot = snapshot, .options = options,
                    .store = store, .holder = arena_child(arena), .files = arena_table(arena),
                    .roots = arena_table(arena), .holders = arena_table(arena),
                    .names_in = arena_table(arena), .concordance = concordance_new(arena));
}

TdProject *td_project_derive(TdProject *base, Snapshot *snapshot) {
  TdProject *project = td_project_new(base->arena, base->store, snapshot, base->options);
  project->base = base;
  project->concordance = base->concordance;
  project->names_in = base->names_in;
  return project;
}

TdProject *td_project_without(TdProject *base, const GPtrArray *outlines) {
  TdProject *project = td_project_derive(base, base->snapshot);
  project->found = base->found;
  project->outlines = base->outlines;
  project->options.aside = arena_table(project->arena);
  EACH(const TdRootOutline, outline, outlines)
    g_hash_table_add(project->options.aside, (char *)outline->spec.path);
  return project;
}

bool td_project_sets_aside(const TdProject *project, const char *root) {
  return project->options.aside && g_hash_table_contains(project->options.aside, root);
}

Concordance *td_project_concordance(TdProject *project) { return project->concordance; }

static GArray *syntax_key(Arena *arena, const Source *source) {
  GArray *key = store_key(arena, STORED_SYNTAX);
  store_key_add(key, (uintptr_t)source);
  return key;
}

static StoreState syntax_state(const TdProject *project, const Source *source) {
  g_autoptr(Arena) scratch = arena_new();
  return store_state(project->store, syntax_key(scratch, source));
}

typedef struct {
  const TdProject *project;
  const Source *source;
} Parsing;

static void *make_syntax(Arena *arena, void *context) {
  // A shorter file is parsed in the time that the cache takes to answer.
  enum { SHORTEST_CACHED = 8 << 10 };
  const Parsing *job = context;
  const Source *source = source_keep(arena, job->source);
  DiskCache *cache = store_disk(job->project->store);
  const char *key = job->project->options.keeps_syntax && source->length >= SHORTEST_CACHED
                        ? disk_cache_key(arena, "syntax", source->text, source->length)
                        : NULL;
  g_autoptr(Arena) scratch = arena_new();
  GBytes *stored = key ? disk_cache_get(cache, scratch, key) : NULL;
  if (stored)
    return (TdFile *)td_unpack(arena, source, stored);
  timings_count(WORK_PARSE, source->path);
  const TdFile *file = td_parse(arena, source);
  if (key && file->errors->len == 0 && !snapshot_is_changed(job->project->snapshot, source->path)) {
    g_autoptr(GBytes) packed = td_pack(file);
    disk_cache_put(cache, key, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
  }
  return (TdFile *)file;
}

const TdFile *td_project_file(TdProject *project, const Source *source) {
  g_mutex_lock(&project->lock);
  TdFile *file = g_hash_table_lookup(project->files, source);
  g_mutex_unlock(&project->lock);
  if (file)
    return file;
  g_autoptr(Arena) scratch = arena_new();
  file = store_get(project->store, project->holder, syntax_key(scratch, source), make_syntax,
                   &(Parsing){project, source}, NULL);
  HOLD_LOCK(&project->lock);
  g_hash_table_insert(project->files, (Source *)source, file);
  return file;
}

static void parse_job(void *source, void *project) { td_project_file(project, source); }

typedef struct {
  TdProject *project;
  const TdRootSpec *spec;
  GPtrArray *sources; // All that the result depends on.
  Arena *arena;       // The result's.
} Binding;

static const TdFile *read_file(void *context, const Source *source) {
  const Binding *binding = context;
  const TdFile *file = td_project_file(binding->project, source);
  store_keep(binding->project->store, binding->arena, file);
  return file;
}

static void *make_root(Arena *arena, void *context) {
  Binding *binding = context;
  TdProject *project = binding->project;
  binding->arena = arena;
  TdRootSpec spec = {binding->spec->path, list_copy(arena, binding->spec->folders),
                     list_copy(arena, binding->spec->defines)};
  TdReader reader = {project->snapshot, project->options.dialect, read_file, binding};
  EACH(const Source, source, binding->sources)
    source_keep(arena, source);
  return (TdRoot *)td_bind(arena, &reader, &spec);
}

// The outline goes by bytes, so the binder may have found an include that it has not.
static bool add_changed_source(const Binding *binding, const TdRoot *root, GArray *key) {
  EACH(const TdUnit, unit, root->units) {
    const Source *source = snapshot_read(binding->project->snapshot, unit->file->source->path);
    if (source == unit->file->source)
      continue;
    store_key_add(key, (uintptr_t)source);
    if (source)
      g_ptr_array_add(binding->sources, (Source *)source);
    return true;
  }
  return false;
}

static void bind_job(void *item, void *context) {
  const TdRootOutline *outline = item;
  TdProject *project = context;
  g_autoptr(Arena) scratch = arena_new();
  Binding binding = {project, &outline->spec, list_copy(scratch, outline->sources)};
  GArray *key = store_key(scratch, STORED_ROOT);
  store_key_add(key, project->options.dialect);
  store_key_add_list(key, outline->spec.folders);
  store_key_add_list(key, outline->spec.defines);
  store_key_add_list(key, outline->sources);
  TdRoot *root = NULL;
  do
    root = store_get(project->store, project->holder, key, make_root, &binding, NULL);
  while (add_changed_source(&binding, root, key));
  HOLD_LOCK(&project->lock);
  g_hash_table_insert(project->roots, item, root);
}

static int larger_first(const void *a, const void *b) {
  uint32_t first = (*(Source *const *)a)->length;
  uint32_t second = (*(Source *const *)b)->length;
  return (first < second) - (first > second);
}

GPtrArray *td_project_bind(TdProject *project, const GPtrArray *outlines) {
  g_autoptr(GPtrArray) unbound = g_ptr_array_new();
  g_autoptr(GPtrArray) unparsed = g_ptr_array_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  EACH(TdRootOutline, outline, outlines) {
    if (g_hash_table_contains(project->roots, outline))
      continue;
    g_ptr_array_add(unbound, outline);
    EACH(const Source, source, outline->sources)
      if (g_hash_table_add(seen, (Source *)source) && syntax_state(project, source) == STORE_ABSENT)
        g_ptr_array_add(unparsed, (Source *)source);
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
  if (project->outlines)
    return project->outlines;
  const TdProject *base = project->base;
  while (base && !base->found)
    base = base->base;
  project->found = base ? td_outlines_carry(project->arena, base->found, base->snapshot,
                                            project->snapshot, project->names_in)
                        : NULL;
  if (!project->found)
    project->found = td_outline_roots(project->arena, project->snapshot, &project->options.search,
                                      project->names_in);
  project->outlines = list_copy(project->arena, project->found);
  return project->outlines;
}

typedef struct {
  TdProject *project;
  TdRootOutline *outline;
  TdListener listener;
  const TdRoot *root;
} Stream;

static void parse_ahead(void *source, void *context) {
  TdProject *project = ((Stream *)context)->project;
  if (syntax_state(project, source) == STORE_ABSENT)
    td_project_file(project, source);
}

// While another thread has the file that the binder needs, this one parses those that follow.
static const TdFile *read_or_help(void *context, const Source *source) {
  Stream *stream = context;
  EACH(Source, later, stream->outline->sources)
    if (syntax_state(stream->project, source) == STORE_MAKING)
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
  int64_t start = g_get_monotonic_time();
  parallel_beside(stream.outline->sources, parse_ahead, bind_stream, &stream);
  timings_add("Parsing, binding and evaluating", start);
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

static int compare_addresses(const void *a, const void *b) {
  return (*(char *const *)a > *(char *const *)b) - (*(char *const *)a < *(char *const *)b);
}

// The outlines that have one of the sources, in their order.
static GPtrArray *holders_of(TdProject *project, GHashTable *sources) {
  const GPtrArray *outlines = td_project_outlines(project);
  for (; project->listed < outlines->len; project->listed++)
    EACH(const Source, source, ((const TdRootOutline *)outlines->pdata[project->listed])->sources)
      g_ptr_array_add(table_list(project->arena, project->holders, source),
                      GUINT_TO_POINTER(project->listed + 1)); // NOLINT(performance-no-int-to-ptr)
  g_autoptr(GPtrArray) positions = g_ptr_array_new();
  GHashTableIter each;
  g_hash_table_iter_init(&each, sources);
  for (void *source; g_hash_table_iter_next(&each, &source, NULL);)
    EACH(void, position, g_hash_table_lookup(project->holders, source))
      g_ptr_array_add(positions, position);
  g_ptr_array_sort(positions, compare_addresses);
  GPtrArray *holders = g_ptr_array_new();
  for (guint i = 0; i < positions->len; i++)
    if (i == 0 || positions->pdata[i] != positions->pdata[i - 1])
      g_ptr_array_add(holders, outlines->pdata[GPOINTER_TO_UINT(positions->pdata[i]) - 1]);
  return holders;
}

GPtrArray *td_project_holders(TdProject *project, const GPtrArray *sources) {
  g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
  EACH(Source, source, sources)
    g_hash_table_add(set, source);
  return arena_own(project->arena, holders_of(project, set), (GDestroyNotify)g_ptr_array_unref);
}

bool td_project_passes_over(TdProject *project, const Source *source) {
  if (!project->options.aside || !g_hash_table_size(project->options.aside))
    return false;
  g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
  g_hash_table_add(set, (Source *)source);
  g_autoptr(GPtrArray) holders = holders_of(project, set);
  EACH(const TdRootOutline, outline, holders)
    if (!td_project_sets_aside(project, outline->spec.path))
      return false;
  return holders->len > 0;
}

// Binds the roots that seem to hold one of `wanted`, and takes what they do hold out of that set.
static void add_roots(TdProject *project, GHashTable *wanted, bool (*is_unwanted)(const char *path),
                      GPtrArray *roots) {
  g_autoptr(GPtrArray) outlines = g_ptr_array_new();
  g_autoptr(GPtrArray) holders = holders_of(project, wanted);
  EACH(TdRootOutline, outline, holders)
    if (!(is_unwanted && is_unwanted(outline->spec.path)) &&
        !td_project_sets_aside(project, outline->spec.path))
      g_ptr_array_add(outlines, outline);
  EACH(const TdRoot, root, td_project_bind(project, outlines)) {
    list_add_once(roots, root);
    EACH(const TdUnit, unit, g_hash_table_size(wanted) ? root->units : NULL)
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
    if (!g_hash_table_contains(wanted, source) || td_project_passes_over(project, source))
      continue;
    TdRootOutline *outline = ARENA_NEW(project->arena, TdRootOutline);
    *outline = (TdRootOutline){{source->path, project->options.search.folders},
                               arena_list(project->arena)};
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
