#include "cxx/jobs.h"

#include "base/parallel.h"
#include "cxx/saved.h"

// The files that it can read stand in by their stamps. Those of the system are taken to stay.
static GArray *key_of(Arena *arena, CxxGraph *graph, const CxxParse *parse) {
  GArray *key = store_key(arena, STORED_CXX_FACTS);
  store_key_add(key, parse->depth);
  store_key_add(key, parse->is_for_sightings);
  store_key_add(key, (uintptr_t)parse->probe);
  store_key_add(key, parse->arms.source ? (uintptr_t)parse->arms.source->path : 0);
  EACH(const CxxCondition, condition, parse->arms.conditions)
    store_key_add(key, (uintptr_t)condition->place.offset << 1 | condition->holds);
  store_key_add_list(key, table_keys(arena, parse->names));
  store_key_add_list(key, parse->changes);
  EACH(const char, flag, parse->command.flags)
    store_key_add(key, (uintptr_t)intern_string(flag));
  EACH(const char, path, cxx_graph_reach(graph, parse->command.path)) {
    uint64_t stamp = snapshot_stamp(parse->snapshot, path);
    if (!stamp && !snapshot_is_changed(parse->snapshot, path))
      return NULL;
    store_key_add(key, (uintptr_t)path);
    store_key_add(key, stamp);
  }
  return key;
}

typedef struct {
  const CxxJob *job;
  DiskCache *cache;
} Parsing;

static void *make_parse(Arena *arena, void *context) {
  const Parsing *parsing = context;
  const CxxJob *job = parsing->job;
  EACH(const Source, source, job->parse.changes)
    source_keep(arena, source);
  CxxParsed *parsed =
      job->saved_as ? cxx_saved_load(arena, parsing->cache, job->saved_as, &job->parse) : NULL;
  if (parsed)
    return parsed;
  parsed = cxx_parse_after(arena, &job->parse, job->preamble);
  if (job->saved_as)
    cxx_saved_store(parsing->cache, job->saved_as, &job->parse, parsed);
  return parsed;
}

static void run_job(void *item, void *context) {
  CxxJob *job = item;
  const CxxRunner *runner = context;
  if (request_is_cancelled(runner->request))
    return;
  job->result = job->key ? store_get(runner->store, runner->holder, job->key, make_parse,
                                     &(Parsing){job, store_disk(runner->store)}, NULL)
                         : cxx_parse_after(job->arena, &job->parse, job->preamble);
}

GPtrArray *cxx_jobs_run(Arena *arena, CxxRunner *runner, GPtrArray *jobs) {
  g_autoptr(Arena) scratch = arena_new();
  GPtrArray *unknown = arena_list(scratch);
  EACH(CxxJob, job, jobs) {
    job->arena = arena_child(arena);
    job->key = key_of(arena, runner->graph, &job->parse);
    if (job->key && store_state(runner->store, job->key) == STORE_READY)
      continue;
    job->saved_as = cxx_saved_key(job->arena, &job->parse,
                                  cxx_graph_reach(runner->graph, job->parse.command.path));
    g_ptr_array_add(unknown, &job->parse);
  }
  guint known = runner->preambles->len;
  GHashTable *preambles = cxx_preambles_for(arena, runner->preambles, runner->graph, unknown);
  EACH(CxxJob, job, jobs)
    job->preamble = g_hash_table_lookup(preambles, &job->parse);
  // While a preamble is compiled, the other cores would wait for it.
  Arena *meanwhile = arena_new();
  if (runner->preambles->len > known)
    search_read_ahead(runner->search, ((CxxJob *)jobs->pdata[0])->parse.snapshot, meanwhile);
  parallel_each("Parsing C++", jobs, run_job, runner);
  arena_free(meanwhile);
  GPtrArray *done = arena_list(arena);
  EACH(CxxJob, job, jobs)
    if (job->result)
      g_ptr_array_add(done, job);
  return done;
}
