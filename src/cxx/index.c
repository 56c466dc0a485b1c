#include "cxx/index.h"

#include "base/parallel.h"
#include "cxx/resolve.h"

#include <string.h>

enum { FEW_VIEWERS = 4 };

// What is known about one name.
typedef struct {
  CxxEvidence evidence;
  GPtrArray *paths;         // The files that have it in code.
  GHashTable *sightings_in; // Path -> those sightings.
  GHashTable *tried;        // The files that have been queued for it.
  GHashTable *covered;      // The files that a parse has read as deeply as the name needs.
  Usage *usage;             // NULL when there are new facts.
} Subject;

// A wish to have `path` read, by parsing `host`, which is that file or includes it.
typedef struct {
  Subject *subject;
  const char *path, *host;
  bool with_bodies;
} Wish;

struct CxxIndex {
  Arena *arena;
  Snapshot *snapshot;
  Search *search;
  Store *store;
  Arena *holder; // Of the stored parses.
  const Request *request;
  CxxBuild *build;
  CxxGraph *graph;
  Diagnostics *diagnostics;
  GHashTable *names, *subjects;
  GPtrArray *all_subjects, *wishes;
  bool is_by_tokens;
};

CxxIndex *cxx_index_new(Request *request, Store *store, Snapshot *snapshot, Search *search,
                        CxxBuild *build, CxxGraph *graph, Diagnostics *diagnostics) {
  Arena *arena = request_arena(request);
  return ARENA_KEEP(arena, CxxIndex, .arena = arena, .snapshot = snapshot, .search = search,
                    .store = store, .holder = arena_child(arena), .request = request,
                    .build = build, .graph = graph, .diagnostics = diagnostics,
                    .names = arena_string_table(arena), .subjects = arena_table(arena),
                    .all_subjects = arena_list(arena), .wishes = arena_list(arena));
}

void cxx_index_forgo_parsing(CxxIndex *index) { index->is_by_tokens = true; }

void cxx_index_expect(CxxIndex *index, const char *name) {
  name = intern_string(name);
  search_expect(index->search, name);
  if (!g_hash_table_add(index->names, (char *)name))
    return;
  Arena *arena = index->arena;
  Subject *subject = ARENA_NEW(arena, Subject);
  *subject = (Subject){.evidence = {name, .facts = arena_list(arena), .parsed = arena_table(arena),
                                    .failed = arena_table(arena)},
                       .paths = arena_list(arena),
                       .sightings_in = arena_table(arena),
                       .tried = arena_table(arena),
                       .covered = arena_table(arena)};
  g_hash_table_insert(index->subjects, (char *)name, subject);
  g_ptr_array_add(index->all_subjects, subject);
}

static Subject *subject_of(CxxIndex *index, const char *name) {
  cxx_index_expect(index, name);
  Subject *subject = g_hash_table_lookup(index->subjects, intern_string(name));
  if (subject->evidence.sightings)
    return subject;
  GPtrArray *sightings = arena_list(index->arena);
  EACH(const Source, source, search_word(index->search, index->snapshot, name, LANGUAGE_CXX))
    EACH(CxxSighting, sighting, cxx_outline(index->arena, source, name)) {
      g_ptr_array_add(sightings, sighting);
      if (sighting->role != ROLE_UNDECLARED)
        continue;
      GPtrArray *in_file = table_list(index->arena, subject->sightings_in, source->path);
      if (in_file->len == 0)
        g_ptr_array_add(subject->paths, (char *)source->path);
      g_ptr_array_add(in_file, sighting);
    }
  subject->evidence.sightings = sightings;
  return subject;
}

const GPtrArray *cxx_index_sightings(CxxIndex *index, const char *name) {
  return subject_of(index, name)->evidence.sightings;
}

// Skipping function bodies halves the time, and declarations outside them do not need more.
static bool needs_bodies(const Subject *subject, const char *path) {
  EACH(const CxxSighting, sighting, g_hash_table_lookup(subject->sightings_in, path))
    if (!sighting->kind || sighting->function ||
        (cxx_is_source(path) && sighting->kind != KIND_MACRO))
      return true;
  return false;
}

static bool add_wish(CxxIndex *index, Subject *subject, const char *path, const char *host) {
  g_autofree char *pair = g_strconcat(path, "\n", host, NULL);
  if (!g_hash_table_add(subject->tried, (char *)intern_string(pair)))
    return false;
  Wish *wish = ARENA_NEW(index->arena, Wish);
  *wish = (Wish){subject, path, host, needs_bodies(subject, path)};
  g_ptr_array_add(index->wishes, wish);
  return true;
}

// Each includer of a fragment may make something else of it.
static bool want(CxxIndex *index, Subject *subject, const char *path, const char *host) {
  if (index->is_by_tokens)
    return false;
  if (!cxx_is_fragment(path) || cxx_graph_includers(index->graph, path)->len == 0)
    return !g_hash_table_contains(subject->covered, path) && add_wish(index, subject, path, host);
  bool is_new = false;
  EACH(const char, includer, cxx_graph_includers(index->graph, path))
    is_new |= add_wish(index, subject, path, includer);
  return is_new;
}

bool cxx_index_want_file(CxxIndex *index, const char *name, const char *path) {
  Subject *subject = subject_of(index, name);
  return g_hash_table_contains(subject->sightings_in, path) && want(index, subject, path, path);
}

void cxx_index_want_few_viewers(CxxIndex *index, const char *name, const char *header) {
  Subject *subject = subject_of(index, name);
  GPtrArray *viewers = arena_list(index->arena);
  EACH(char, path, index->is_by_tokens ? NULL : subject->paths)
    if (cxx_is_source(path) && cxx_graph_sees(index->graph, path, header))
      g_ptr_array_add(viewers, path);
  EACH(const char, path, viewers->len <= FEW_VIEWERS ? viewers : NULL)
    want(index, subject, path, path);
}

static bool sees_a_declaration(CxxIndex *index, const Subject *subject, const char *path) {
  EACH(const CxxSighting, sighting, subject->evidence.sightings)
    if (sighting->kind && cxx_graph_sees(index->graph, path, sighting->place.source->path))
      return true;
  return false;
}

// The file to parse to learn how the sightings in `path` relate to a declaration; NULL if they
// cannot.
static const char *host_for(CxxIndex *index, const Subject *subject, const char *path,
                            const Occurrence *declaration) {
  const char *declaring = declaration->place.source->path;
  if (cxx_graph_sees(index->graph, path, declaring))
    return path;
  bool may_be_linked = declaration->kind == KIND_FUNCTION || declaration->kind == KIND_VARIABLE ||
                       declaration->kind == KIND_TYPE || declaration->kind == KIND_NAMESPACE;
  bool looks_outward = false;
  EACH(const CxxSighting, sighting, g_hash_table_lookup(subject->sightings_in, path)) {
    if (may_be_linked && sighting->kind && !sighting->function &&
        !strcmp(cxx_scope_tail(sighting->scope), cxx_scope_tail(declaration->scope)))
      return path;
    looks_outward |= cxx_looks_outward(sighting);
  }
  // A header need not include what it uses. And what a header declares, its includers can meet.
  bool may_meet = !cxx_is_source(path) && snapshot_has(index->snapshot, declaring) &&
                  (looks_outward || !sees_a_declaration(index, subject, path));
  return may_meet ? cxx_graph_meeting(index->graph, path, declaring) : NULL;
}

bool cxx_index_want_users(CxxIndex *index, const char *name, const Symbol *symbol) {
  Subject *subject = subject_of(index, name);
  bool is_new = false;
  EACH(const Occurrence, declaration, index->is_by_tokens ? NULL : symbol->declarations)
    EACH(const char, path, subject->paths) {
      bool is_beyond = declaration->is_local && path != declaration->place.source->path;
      const char *host = is_beyond ? NULL : host_for(index, subject, path, declaration);
      is_new |= host && want(index, subject, path, host);
    }
  return is_new;
}

bool cxx_index_may_meet(CxxIndex *index, const char *name, const Symbol *symbol) {
  Subject *subject = subject_of(index, name);
  EACH(const Occurrence, occurrence, symbol->occurrences)
    EACH(const char, path, subject->paths)
      if (cxx_graph_sees(index->graph, occurrence->place.source->path, path) ||
          (occurrence->kind && host_for(index, subject, path, occurrence)))
        return true;
  EACH(const CxxSighting, sighting, subject->evidence.sightings)
    if (sighting->kind && !sighting->function &&
        g_str_has_prefix(symbol_declaration(symbol)->scope, sighting->home))
      return true;
  return subject->evidence.facts->len > 0;
}

typedef struct {
  CxxParse parse;
  GArray *key;  // NULL if the content of a file is not known.
  Arena *arena; // Then has the result.
  const CxxParsed *result;
} ParseJob;

// The files that it can read stand in by their stamps. Those of the system are taken to stay.
static GArray *key_of(CxxIndex *index, const CxxParse *parse) {
  GArray *key = store_key(index->arena, STORED_CXX_FACTS);
  store_key_add(key, parse->with_bodies);
  store_key_add_list(key, table_keys(index->arena, parse->names));
  store_key_add_list(key, parse->changes);
  EACH(const char, flag, parse->command.flags)
    store_key_add(key, (uintptr_t)intern_string(flag));
  EACH(const char, path, cxx_graph_reach(index->graph, parse->command.path)) {
    uint64_t stamp = snapshot_stamp(index->snapshot, path);
    if (!stamp && !snapshot_is_changed(index->snapshot, path))
      return NULL;
    store_key_add(key, (uintptr_t)path);
    store_key_add(key, stamp);
  }
  return key;
}

static void *make_parse(Arena *arena, void *parse) {
  EACH(const Source, source, ((const CxxParse *)parse)->changes)
    source_keep(arena, source);
  return cxx_parse(arena, parse);
}

static void parse_job(void *item, void *context) {
  ParseJob *job = item;
  CxxIndex *index = context;
  if (request_is_cancelled(index->request))
    return;
  job->result =
      job->key ? store_get(index->store, index->holder, job->key, make_parse, &job->parse, NULL)
               : cxx_parse(job->arena, &job->parse);
}

static bool is_met(const Wish *wish) {
  return !cxx_is_fragment(wish->path) && g_hash_table_contains(wish->subject->covered, wish->path);
}

static int widest_first(const void *a, const void *b, void *graph) {
  guint first = cxx_graph_reach(graph, (*(Wish *const *)a)->host)->len;
  guint second = cxx_graph_reach(graph, (*(Wish *const *)b)->host)->len;
  return (first < second) - (first > second);
}

// Gives the wish to a parse, unless another parse is likely to read its file anyway.
static bool schedule(CxxIndex *index, const Wish *wish, GPtrArray *parses) {
  EACH(ParseJob, job, parses)
    if (job->parse.command.path == wish->host) {
      job->parse.with_bodies |= wish->with_bodies;
      return true;
    }
  EACH(const ParseJob, job, parses)
    if (!cxx_is_fragment(wish->path) && job->parse.with_bodies >= wish->with_bodies &&
        cxx_graph_sees(index->graph, job->parse.command.path, wish->host))
      return false;
  GPtrArray *unsaved = arena_list(index->arena);
  EACH(Source, source, snapshot_changes(index->snapshot))
    if (language_of(source->path) == LANGUAGE_CXX)
      g_ptr_array_add(unsaved, source);
  ParseJob *job = ARENA_KEEP(index->arena, ParseJob, .arena = arena_child(index->arena));
  job->parse = (CxxParse){index->snapshot, unsaved,
                          cxx_command_for(index->arena, index->build, index->graph, wish->host),
                          index->names, wish->with_bodies};
  g_ptr_array_add(parses, job);
  return true;
}

static void note_failure(CxxIndex *index, const char *host, const GPtrArray *wishes) {
  diag_gap(index->diagnostics, NOWHERE, LIBCLANG_CRASHES, host);
  EACH(const Wish, wish, wishes)
    if (wish->host == host)
      g_hash_table_add(wish->subject->evidence.failed, (char *)wish->path);
}

static void learn(CxxIndex *index, const CxxParse *parse, const CxxParsed *parsed,
                  const GPtrArray *wishes) {
  if (parsed->paths->len == 0)
    note_failure(index, parse->command.path, wishes);
  EACH(CxxFact, fact, parsed->facts)
    g_ptr_array_add(subject_of(index, fact->name)->evidence.facts, fact);
  EACH(Subject, expected, index->all_subjects) {
    Subject *subject = subject_of(index, expected->evidence.name);
    subject->usage = NULL;
    EACH(char, path, parsed->paths) {
      if (!g_hash_table_contains(subject->sightings_in, path))
        continue;
      g_hash_table_add(subject->evidence.parsed, path);
      if (parse->with_bodies || !needs_bodies(subject, path))
        g_hash_table_add(subject->covered, path);
    }
  }
}

static void run_wishes(CxxIndex *index) {
  while (index->wishes->len) {
    GPtrArray *wishes = index->wishes;
    GPtrArray *parses = arena_list(index->arena);
    index->wishes = arena_list(index->arena);
    g_ptr_array_sort_with_data(wishes, widest_first, index->graph);
    EACH(Wish, wish, wishes)
      if (!is_met(wish) && !schedule(index, wish, parses))
        g_ptr_array_add(index->wishes, wish);
    EACH(ParseJob, job, parses)
      job->key = key_of(index, &job->parse);
    parallel_each("Parsing C++", parses, parse_job, index);
    EACH(const ParseJob, job, parses)
      if (job->result)
        learn(index, &job->parse, job->result, wishes);
  }
}

Usage *cxx_index_usage(CxxIndex *index, const char *name) {
  Subject *subject = subject_of(index, name);
  run_wishes(index);
  if (!subject->usage)
    subject->usage =
        cxx_resolve(index->arena, index->snapshot, index->graph, &subject->evidence, false);
  return subject->usage;
}

Usage *cxx_index_usage_with_clashes(CxxIndex *index, const char *name) {
  Subject *subject = subject_of(index, name);
  run_wishes(index);
  return cxx_resolve(index->arena, index->snapshot, index->graph, &subject->evidence, true);
}
