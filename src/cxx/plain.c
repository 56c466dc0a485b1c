// The files in which tokens say as much as a parse. If a file can see just one declaration of
// `isDebugInstr`, a method, and has the word only in calls, then each call means that method:
//   if (MI.isDebugInstr()) ...
// That needs the word to be in no header outside the tree, and that neither a macro nor tblgen
// makes it.

#include "base/name-parts.h"
#include "base/patterns.h"
#include "base/words.h"
#include "cxx/names.h"
#include "cxx/subjects.h"

// A parse of less is quick, and can be had anyway.
enum { FEWEST_FILES_IN_VIEW = 40 };

static bool is_plain_declaration(const CxxSighting *sighting) {
  return sighting->kind == KIND_METHOD || (sighting->kind == KIND_FUNCTION && sighting->qualifier);
}

static bool has_plain_form(const CxxSighting *sighting) {
  const char *rest = place_text(sighting->place) + sighting->place.length;
  if (sighting->in_macro || sighting->has_dependent_qualifier)
    return false;
  if (sighting->kind)
    return is_plain_declaration(sighting) && !sighting->function && !sighting->is_dependent &&
           !sighting->overrides;
  return sighting->function && (rest[strspn(rest, " \t")] == '(' || sighting->qualifier);
}

// The one method that the file sees; NULL if it sees anything else of that name, or nothing.
static const CxxSighting *sole_method(CxxIndex *index, const Subject *subject, const char *path) {
  const CxxSighting *method = NULL;
  EACH(const char, other, subject->paths)
    EACH(const CxxSighting, sighting,
         cxx_graph_sees(index->graph, path, other)
             ? g_hash_table_lookup(subject->sightings_in, other)
             : NULL) {
      bool is_fresh = sighting->kind && !sighting->qualifier;
      if (!has_plain_form(sighting) || cxx_is_fragment(other) || (is_fresh && method))
        return NULL;
      method = is_fresh ? sighting : method;
    }
  return method;
}

// A header's template or inline code may also meet what only its includers declare.
static bool may_meet_others(CxxIndex *index, const Subject *subject, const char *path,
                            const CxxSighting *method) {
  EACH(const CxxSighting, other, subject->evidence.sightings)
    if (other != method && other->kind && !other->qualifier && !other->function &&
        cxx_graph_meeting(index->graph, path, other->place.source->path))
      return true;
  return false;
}

static bool means_sole_method(CxxIndex *index, const Subject *subject, const char *path) {
  const CxxSighting *method = sole_method(index, subject, path);
  EACH(const CxxSighting, use, method ? g_hash_table_lookup(subject->sightings_in, path) : NULL)
    if ((use != method &&
         cxx_fit(use, KIND_METHOD, method->scope, method->home) != CXX_FIT_EXACT) ||
        (cxx_looks_outward(use) && may_meet_others(index, subject, path, method)))
      return false;
  return method;
}

// What is left of the name for a macro's argument, beside the text around each `##` of a file.
static void add_pasted_parts(Arena *arena, const Source *source, const char *name,
                             GHashTable *parts) {
  GPtrArray *heads = arena_list(arena);
  GPtrArray *tails = arena_list(arena);
  g_ptr_array_add(heads, "");
  g_ptr_array_add(tails, "");
  EACH_MATCH(paste, "(\\w+)\\s*##", source->text)
    if (g_str_has_prefix(name, match_text(arena, &paste, 1)))
      list_add_once(heads, intern_string(match_text(arena, &paste, 1)));
  EACH_MATCH(paste, "##\\s*(\\w+)", source->text)
    if (g_str_has_suffix(name, match_text(arena, &paste, 1)))
      list_add_once(tails, intern_string(match_text(arena, &paste, 1)));
  EACH(const char, head, heads)
    EACH(const char, tail, tails)
      if ((*head || *tail) && strlen(head) + strlen(tail) < strlen(name))
        g_hash_table_add(
            parts, (char *)intern(name + strlen(head), strlen(name) - strlen(head) - strlen(tail)));
}

static bool is_argument(Place word) {
  const char *before = place_text(word);
  while (before > word.source->text && g_ascii_isspace(before[-1]))
    before--;
  const char *after = place_text(word) + word.length;
  after += strspn(after, " \t\r\n");
  return before > word.source->text && strchr("(,", before[-1]) && *after && strchr(",)", *after);
}

static bool may_be_pasted(CxxIndex *index, const char *name, const GPtrArray *files) {
  g_autoptr(Arena) scratch = arena_new();
  GHashTable *parts = arena_table(scratch);
  EACH(const char, path, files)
    if (search_has_paste(index->search, index->snapshot, path) &&
        snapshot_read(index->snapshot, path))
      add_pasted_parts(scratch, snapshot_read(index->snapshot, path), name, parts);
  EACH(const char, part, table_keys(scratch, parts))
    EACH(const char, path, files) {
      const Source *source = snapshot_read(index->snapshot, path);
      EACH(const Place, word, source ? word_places(scratch, source_whole(source), part) : NULL)
        if (is_argument(*word))
          return true;
    }
  return false;
}

// No type stands before it, as one would in a declaration: `ST.isFast()`, `If<"isFast()">`.
static bool is_called(Place word) {
  bool has_arguments = place_text(word)[word.length] == '(';
  return word.offset && strchr(has_arguments ? ".>\"!(" : ".>", place_text(word)[-1]);
}

// A class that no build has generated yet may have `getSpanSize` for a `SpanSize` or a `span_size`.
static bool may_be_generated(CxxIndex *index, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  const char *rest = name + strspn(name, G_CSET_a_2_z "_");
  GString *snake = g_string_append(arena_string(scratch), rest);
  name_split(snake, 0);
  const char *const forms[] = {
      name, arena_printf(scratch, "%c%s", g_ascii_toupper(*name), name + 1), rest,
      arena_printf(scratch, "%c%s", g_ascii_tolower(*rest), rest + (*rest != '\0')),
      g_string_ascii_down(snake)->str};
  bool is_accessor = pattern_matches("^[gs]et[A-Z]", name);
  for (size_t i = 0; i < (is_accessor ? G_N_ELEMENTS(forms) : 2); i++)
    EACH(const Source, source,
         search_word(index->search, index->snapshot, forms[i], LANGUAGE_TABLEGEN))
      EACH(const Place, word, word_places(scratch, source_whole(source), forms[i]))
        if (i == 0 ? !is_called(*word)
                   : strchr("\"$", word->offset ? place_text(*word)[-1] : ' ') != NULL)
          return true;
  return false;
}

// The paths of the headers outside the tree that the files read. NULL if libclang fails.
static GPtrArray *outside_headers(CxxIndex *index, const char *beside, const GPtrArray *files) {
  CxxJob *job =
      index_probe_for(index, beside, cxx_graph_unresolved(index->arena, index->graph, files), true);
  GPtrArray *jobs = arena_list(index->arena);
  g_ptr_array_add(jobs, job);
  if (cxx_jobs_run(index->arena, &index->runner, jobs)->len == 0 || job->result->paths->len == 0)
    return NULL;
  GPtrArray *paths = arena_list(index->arena);
  EACH(char, path, job->result->paths)
    if (*path == '/')
      list_add_once(paths, path);
  return paths;
}

bool index_any_has(CxxIndex *index, const GPtrArray *paths, const char *name) {
  g_autoptr(Arena) scratch = arena_new();
  EACH(const char, path, paths) {
    const Source *source = snapshot_read(index->snapshot, path);
    if (source && word_places(scratch, source_whole(source), name)->len)
      return true;
  }
  return false;
}

// Only the text that the files in view show can declare the name.
static bool is_in_the_open(CxxIndex *index, Subject *subject) {
  if (subject->is_openness_known)
    return subject->is_in_the_open;
  subject->is_openness_known = true;
  const char *name = subject->evidence.name;
  GHashTable *in_view = arena_table(index->arena);
  const char *beside = NULL;
  EACH(const char, path, subject->paths) {
    const CxxSighting *method = sole_method(index, subject, path);
    beside = beside || !method ? beside : method->place.source->path;
    EACH(char, seen, method ? cxx_graph_reach(index->graph, path) : NULL)
      g_hash_table_add(in_view, seen);
  }
  const GPtrArray *files = table_keys(index->arena, in_view);
  const GPtrArray *outside = may_be_generated(index, name) || may_be_pasted(index, name, files)
                                 ? NULL
                                 : outside_headers(index, beside, files);
  subject->is_in_the_open = outside && !index_any_has(index, outside, name);
  if (subject->is_in_the_open)
    g_ptr_array_extend(index->unparsed_outside, (GPtrArray *)outside, NULL, NULL);
  return subject->is_in_the_open;
}

bool index_is_plain(CxxIndex *index, Subject *subject, const char *path) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(subject->plain, path, NULL, &known))
    return known;
  // A build's generated headers and flags differ from file to file.
  bool is_plain = !index->is_by_tokens && !cxx_build_has_commands(index->build) &&
                  name_is_distinctive(subject->evidence.name) &&
                  cxx_graph_reach(index->graph, path)->len >= FEWEST_FILES_IN_VIEW &&
                  means_sole_method(index, subject, path) && is_in_the_open(index, subject);
  g_hash_table_insert(subject->plain, (char *)path, is_plain ? subject : NULL);
  return is_plain;
}
