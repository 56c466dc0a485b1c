#include "cxx/subjects.h"

#include "base/words.h"

#include <string.h>

enum { FEW_VIEWERS = 4, FEW_CALLERS = 8, MOST_SINGLES = 3 };

// A wish to have `path` read, by parsing `host`, which is that file or includes it.
typedef struct {
  Subject *subject;
  const char *path, *host;
  bool with_bodies;
} Wish;

CxxIndex *cxx_index_new(Request *request, Store *store, Snapshot *snapshot, Search *search,
                        CxxBuild *build, CxxGraph *graph, Diagnostics *diagnostics) {
  Arena *arena = request_arena(request);
  return ARENA_KEEP(arena, CxxIndex, .arena = arena, .snapshot = snapshot, .search = search,
                    .runner = {.store = store,
                               .holder = arena_child(arena),
                               .request = request,
                               .search = search,
                               .graph = graph,
                               .preambles = arena_list(arena)},
                    .macros = cxx_macros_new(arena, snapshot, graph),
                    .second_looks = arena_list(arena), .build = build, .graph = graph,
                    .diagnostics = diagnostics, .names = arena_string_table(arena),
                    .subjects = arena_table(arena), .outlines = arena_table(arena),
                    .all_subjects = arena_list(arena), .wishes = arena_list(arena),
                    .unparsed_outside = arena_list(arena));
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
                                    .failed = arena_table(arena), .macros = index->macros},
                       .paths = arena_list(arena),
                       .sightings_in = arena_table(arena),
                       .tried = arena_table(arena),
                       .covered = arena_table(arena),
                       .plain = arena_table(arena),
                       .skipped = place_table(arena),
                       .entered = place_table(arena)};
  g_hash_table_insert(index->subjects, (char *)name, subject);
  g_ptr_array_add(index->all_subjects, subject);
}

// What one reading of a file has shown of all the words that the search knew then.
typedef struct {
  unsigned singles; // The readings for one name since.
  GHashTable *words, *sightings;
} FileOutline;

// A rule with many steps would otherwise read a large file once for each name.
const GPtrArray *cxx_index_outline(CxxIndex *index, const Source *source, const char *name) {
  Arena *arena = index->arena;
  name = intern_string(name);
  FileOutline *file = g_hash_table_lookup(index->outlines, source);
  if (!file)
    g_hash_table_insert(index->outlines, (Source *)source, file = ARENA_NEW(arena, FileOutline));
  bool is_known = file->words && g_hash_table_contains(file->words, name);
  if (!is_known && ++file->singles > MOST_SINGLES) {
    const GPtrArray *words = search_known_words(index->search);
    if (!index->words || words->len > 2 * g_hash_table_size(index->words))
      index->words = words_set(arena, words);
    if (file->words != index->words) {
      *file = (FileOutline){0, index->words, arena_table(arena)};
      EACH(CxxSighting, sighting, cxx_outline_among(arena, source, file->words))
        g_ptr_array_add(table_list(arena, file->sightings, place_intern(sighting->place)),
                        sighting);
    }
  }
  return is_word(name) && file->words && g_hash_table_contains(file->words, name)
             ? g_hash_table_lookup(file->sightings, name)
             : cxx_outline(arena, source, name);
}

Subject *index_subject(CxxIndex *index, const char *name) {
  cxx_index_expect(index, name);
  Subject *subject = g_hash_table_lookup(index->subjects, intern_string(name));
  if (subject->evidence.sightings)
    return subject;
  GPtrArray *sightings = arena_list(index->arena);
  EACH(const Source, source, search_word(index->search, index->snapshot, name, LANGUAGE_CXX))
    EACH(CxxSighting, sighting, cxx_index_outline(index, source, name)) {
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
  return index_subject(index, name)->evidence.sightings;
}

// Skipping function bodies halves the time, and declarations outside them do not need more.
static bool needs_bodies(const Subject *subject, const char *path) {
  EACH(const CxxSighting, sighting, g_hash_table_lookup(subject->sightings_in, path))
    if (!sighting->kind || sighting->function ||
        (cxx_is_source(path) && sighting->kind != KIND_MACRO))
      return true;
  return false;
}

bool subject_is_first_try(Subject *subject, const char *path, const char *way) {
  g_autofree char *pair = g_strconcat(path, "\n", way, NULL);
  return g_hash_table_add(subject->tried, (char *)intern_string(pair));
}

static bool add_wish(CxxIndex *index, Subject *subject, const char *path, const char *host) {
  if (!subject_is_first_try(subject, path, host))
    return false;
  Wish *wish = ARENA_NEW(index->arena, Wish);
  *wish = (Wish){subject, path, host, needs_bodies(subject, path)};
  g_ptr_array_add(index->wishes, wish);
  return true;
}

// Each includer of a fragment may make something else of it.
bool index_want(CxxIndex *index, Subject *subject, const char *path, const char *host) {
  if (index->is_by_tokens)
    return false;
  if (!cxx_is_fragment(path) || cxx_graph_includers(index->graph, path)->len == 0)
    return !g_hash_table_contains(subject->covered, path) && add_wish(index, subject, path, host);
  bool is_new = false;
  EACH(const char, includer, cxx_graph_includers(index->graph, path))
    is_new |= add_wish(index, subject, path, includer);
  return is_new;
}

// The entry of a list macro declares its name where the list is expanded.
static void want_callers(CxxIndex *index, Subject *subject, const CxxSighting *entry) {
  GPtrArray *callers = arena_list(index->arena);
  const char *path = entry->place.source->path;
  EACH(const Source, source,
       search_word(index->search, index->snapshot, entry->macro, LANGUAGE_CXX))
    if (source->path != path && cxx_graph_sees(index->graph, source->path, path))
      g_ptr_array_add(callers, (char *)source->path);
  EACH(const char, caller, callers->len <= FEW_CALLERS ? callers : NULL)
    index_want(index, subject, caller, caller);
}

static bool shows_a_declaration(const Subject *subject) {
  EACH(const CxxSighting, sighting, subject->evidence.sightings)
    if (cxx_declares_nonlocal(sighting))
      return true;
  return false;
}

bool cxx_index_want_file(CxxIndex *index, const char *name, const char *path) {
  Subject *subject = index_subject(index, name);
  const GPtrArray *sightings = g_hash_table_lookup(subject->sightings_in, path);
  bool is_new = sightings && index_want(index, subject, path, path);
  EACH(const CxxSighting, entry, is_new && !cxx_is_source(path) ? sightings : NULL)
    if (entry->macro && entry->is_argument && !shows_a_declaration(subject))
      want_callers(index, subject, entry);
  return is_new;
}

bool cxx_index_want_unless_plain(CxxIndex *index, const char *name, const char *path) {
  Subject *subject = index_subject(index, name);
  return g_hash_table_contains(subject->sightings_in, path) &&
         !index_is_plain(index, subject, path) && cxx_index_want_file(index, name, path);
}

void cxx_index_want_few_viewers(CxxIndex *index, const char *name, const char *header) {
  Subject *subject = index_subject(index, name);
  GPtrArray *viewers = arena_list(index->arena);
  EACH(char, path, index->is_by_tokens ? NULL : subject->paths)
    if (cxx_is_source(path) && cxx_graph_sees(index->graph, path, header) &&
        !index_is_plain(index, subject, path))
      g_ptr_array_add(viewers, path);
  EACH(const char, path, viewers->len <= FEW_VIEWERS ? viewers : NULL)
    index_want(index, subject, path, path);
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
    if (may_be_linked && cxx_declares_nonlocal(sighting) &&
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
  Subject *subject = index_subject(index, name);
  bool is_new = false;
  EACH(const Occurrence, declaration, index->is_by_tokens ? NULL : symbol->declarations)
    EACH(const char, path, subject->paths) {
      bool is_beyond = declaration->is_local && path != declaration->place.source->path;
      const char *host = is_beyond ? NULL : host_for(index, subject, path, declaration);
      is_new |= host && !(host == path && index_is_plain(index, subject, path)) &&
                index_want(index, subject, path, host);
    }
  return is_new;
}

bool cxx_index_may_meet(CxxIndex *index, const char *name, const Symbol *symbol) {
  Subject *subject = index_subject(index, name);
  EACH(const Occurrence, occurrence, symbol->occurrences)
    EACH(const char, path, subject->paths)
      if (cxx_graph_sees(index->graph, occurrence->place.source->path, path) ||
          (occurrence->kind && host_for(index, subject, path, occurrence)))
        return true;
  EACH(const CxxSighting, sighting, subject->evidence.sightings)
    if (cxx_declares_nonlocal(sighting) &&
        g_str_has_prefix(symbol_declaration(symbol)->scope, sighting->home))
      return true;
  return subject->evidence.facts->len > 0 || index_any_has(index, index->unparsed_outside, name);
}

static bool is_met(const Wish *wish) {
  return !cxx_is_fragment(wish->path) && g_hash_table_contains(wish->subject->covered, wish->path);
}

static int widest_first(const void *a, const void *b, void *graph) {
  guint first = cxx_graph_reach(graph, (*(Wish *const *)a)->host)->len;
  guint second = cxx_graph_reach(graph, (*(Wish *const *)b)->host)->len;
  return (first < second) - (first > second);
}

static GPtrArray *changed_code(Arena *arena, const Snapshot *snapshot) {
  GPtrArray *sources = arena_list(arena);
  EACH(Source, source, snapshot_changes(snapshot))
    if (language_of(source->path) == LANGUAGE_CXX)
      g_ptr_array_add(sources, source);
  return sources;
}

CxxJob *index_job_for(CxxIndex *index, const char *host, CxxDepth depth) {
  GPtrArray *sightings = arena_list(index->arena);
  EACH(const Subject, expected, index->all_subjects) {
    const Subject *subject = index_subject(index, expected->evidence.name);
    EACH(const char, other, subject->paths)
      if (cxx_graph_sees(index->graph, host, other))
        g_ptr_array_extend(sightings, g_hash_table_lookup(subject->sightings_in, other), NULL,
                           NULL);
  }
  return ARENA_KEEP(
      index->arena, CxxJob,
      .parse = {.snapshot = index->snapshot,
                .changes = changed_code(index->arena, index->snapshot),
                .command = cxx_command_for(index->arena, index->build, index->graph, host),
                .names = index->names,
                .sightings = sightings,
                .depth = depth});
}

// Gives the wish to a parse, unless another parse is likely to read its file anyway.
static bool schedule(CxxIndex *index, const Wish *wish, GPtrArray *jobs) {
  CxxDepth depth = wish->with_bodies ? CXX_BODIES : CXX_DECLARATIONS;
  EACH(CxxJob, job, jobs)
    if (job->parse.command.path == wish->host) {
      job->parse.depth = MAX(job->parse.depth, depth);
      return true;
    }
  EACH(const CxxJob, job, jobs)
    if (!cxx_is_fragment(wish->path) && job->parse.depth >= depth &&
        cxx_graph_sees(index->graph, job->parse.command.path, wish->host))
      return false;
  g_ptr_array_add(jobs, index_job_for(index, wish->host, depth));
  return true;
}

static void note_failure(CxxIndex *index, const char *host, const GPtrArray *wishes) {
  diag_gap(index->diagnostics, NOWHERE, LIBCLANG_CRASHES, host);
  EACH(const Wish, wish, wishes)
    if (wish->host == host)
      g_hash_table_add(wish->subject->evidence.failed, (char *)wish->path);
}

static void learn_facts(CxxIndex *index, const CxxParsed *parsed) {
  EACH(CxxFact, fact, parsed->facts) {
    Subject *subject = index_subject(index, fact->name);
    g_ptr_array_add(subject->evidence.facts, fact);
    subject->usage = NULL;
  }
}

static void learn(CxxIndex *index, const CxxParse *parse, const CxxParsed *parsed,
                  const GPtrArray *wishes) {
  if (parsed->paths->len == 0)
    note_failure(index, parse->command.path, wishes);
  learn_facts(index, parsed);
  EACH(Place, word, parsed->skipped)
    g_hash_table_insert(index_subject(index, place_intern(*word))->skipped, word,
                        (char *)parse->command.path);
  EACH(const char, name, parsed->predefined)
    index_subject(index, name)->is_predefined = true;
  EACH(Subject, expected, index->all_subjects) {
    Subject *subject = index_subject(index, expected->evidence.name);
    subject->usage = NULL;
    EACH(char, path, parsed->paths) {
      if (!g_hash_table_contains(subject->sightings_in, path))
        continue;
      g_hash_table_add(subject->evidence.parsed, path);
      if (parse->depth == CXX_BODIES || !needs_bodies(subject, path))
        g_hash_table_add(subject->covered, path);
    }
  }
}

static void run_wishes(CxxIndex *index) {
  while (index->wishes->len) {
    GPtrArray *wishes = index->wishes;
    GPtrArray *jobs = arena_list(index->arena);
    index->wishes = arena_list(index->arena);
    g_ptr_array_sort_with_data(wishes, widest_first, index->graph);
    EACH(Wish, wish, wishes)
      if (!is_met(wish) && !schedule(index, wish, jobs))
        g_ptr_array_add(index->wishes, wish);
    EACH(const CxxJob, job, cxx_jobs_run(index->arena, &index->runner, jobs))
      learn(index, &job->parse, job->result, wishes);
  }
}

static void run_second_looks(CxxIndex *index) {
  if (index->second_looks->len == 0)
    return;
  EACH(const CxxJob, job, cxx_jobs_run(index->arena, &index->runner, index->second_looks))
    learn_facts(index, job->result);
  g_ptr_array_set_size(index->second_looks, 0);
}

Usage *cxx_index_usage(CxxIndex *index, const char *name) {
  Subject *subject = index_subject(index, name);
  run_wishes(index);
  run_second_looks(index);
  while (!subject->usage) {
    subject->usage =
        cxx_resolve(index->arena, index->snapshot, index->graph, &subject->evidence, false);
    EACH(const char, path, g_hash_table_size(subject->skipped) ? subject->paths : NULL)
      if (!cxx_is_fragment(path))
        index_want_other_arms(index, subject, path);
    run_second_looks(index);
  }
  return subject->usage;
}

Usage *cxx_index_usage_with_clashes(CxxIndex *index, const char *name) {
  cxx_index_usage(index, name);
  return cxx_resolve(index->arena, index->snapshot, index->graph,
                     &index_subject(index, name)->evidence, true);
}

const GPtrArray *cxx_index_try(CxxIndex *index, const char *name, const Source *source) {
  CxxJob *job = index_job_for(index, source->path, CXX_BODIES);
  GPtrArray *list = arena_list(index->arena);
  g_ptr_array_add(list, (Source *)source);
  job->parse.snapshot = snapshot_overlay(index->snapshot, list);
  g_ptr_array_add((GPtrArray *)job->parse.changes, (Source *)source);
  g_ptr_array_add(job->parse.command.flags, "-fno-access-control");
  g_ptr_array_add(job->parse.command.flags, "-Dfinal=");
  list->pdata[0] = job;
  GPtrArray *facts = arena_list(index->arena);
  EACH(CxxFact, fact,
       cxx_jobs_run(index->arena, &index->runner, list)->len ? job->result->facts : NULL)
    if (fact->name == name && fact->place.source == source)
      g_ptr_array_add(facts, fact);
  return facts;
}

static CxxJob *holders_job(CxxIndex *index, Snapshot *snapshot, GHashTable *names,
                           const GPtrArray *words) {
  Arena *arena = index->arena;
  const Source *source = ((const Place *)words->pdata[0])->source;
  CxxJob *job = ARENA_KEEP(
      arena, CxxJob,
      .parse = {.snapshot = snapshot,
                .changes = changed_code(arena, snapshot),
                .command = cxx_command_for(arena, index->build, index->graph, source->path),
                .names = names,
                .sightings = cxx_outline_places(arena, source, words),
                .depth = CXX_BODIES,
                .is_for_sightings = true});
  g_ptr_array_add(job->parse.command.flags, "-idirafter");
  g_ptr_array_add(job->parse.command.flags, (char *)snapshot_tree(snapshot)->top);
  return job;
}

GHashTable *cxx_index_holders(CxxIndex *index, const GPtrArray *words, const GPtrArray *generated) {
  Arena *arena = index->arena;
  GHashTable *holders = place_table(arena);
  GHashTable *names = arena_string_table(arena);
  GHashTable *by_path = arena_table(arena);
  EACH(Place, word, index->is_by_tokens ? NULL : words) {
    g_hash_table_add(names, (char *)place_intern(*word));
    if (g_hash_table_insert(holders, word, NULL))
      g_ptr_array_add(table_list(arena, by_path, word->source->path), word);
  }
  Snapshot *snapshot = snapshot_overlay(index->snapshot, generated);
  GPtrArray *jobs = arena_list(arena);
  EACH(const char, path, table_keys(arena, by_path))
    g_ptr_array_add(jobs, holders_job(index, snapshot, names, g_hash_table_lookup(by_path, path)));
  GPtrArray *ambiguous = arena_list(arena);
  EACH(const CxxJob, job, jobs->len ? cxx_jobs_run(arena, &index->runner, jobs) : NULL)
    EACH(CxxFact, fact, job->result->facts) {
      const char *known = g_hash_table_lookup(holders, &fact->place);
      if (fact->relation != CXX_REFERS || !g_hash_table_contains(holders, &fact->place))
        continue;
      if (known && known != fact->target.scope)
        g_ptr_array_add(ambiguous, &fact->place);
      g_hash_table_insert(holders, &fact->place, (char *)fact->target.scope);
    }
  EACH(const Place, place, ambiguous)
    g_hash_table_remove(holders, place);
  return holders;
}

bool cxx_index_is_predefined(CxxIndex *index, const char *name) {
  return index_subject(index, name)->is_predefined;
}

GPtrArray *cxx_index_errors(CxxIndex *index, const GPtrArray *paths) {
  GPtrArray *jobs = arena_list(index->arena);
  EACH(const char, path, index->is_by_tokens ? NULL : paths)
    g_ptr_array_add(jobs, index_job_for(index, path, CXX_INSTANCES));
  GPtrArray *errors = arena_list(index->arena);
  EACH(const CxxJob, job, cxx_jobs_run(index->arena, &index->runner, jobs)) {
    if (job->result->paths->len == 0)
      note_failure(index, job->parse.command.path, NULL);
    g_ptr_array_extend(errors, job->result->errors, NULL, NULL);
  }
  return errors;
}
