// Parses beyond those of a symbol's users, where the tokens alone would stop a run or mislead it.
//   template <class T> int count(T t) { return t.size(); }  // An includer may pass a std::vector.

#include "base/patterns.h"
#include "cxx/subjects.h"

enum { FEW_STRANGERS = 16 };

// With one symbol of the name, the tokens can bind a word as well as a parse can.
static bool is_guess(const Usage *usage, Place word) {
  const Occurrence *occurrence = usage_at(usage, word);
  if (occurrence->role == ROLE_UNDECLARED)
    return usage->symbols->len > 0;
  return (occurrence->inferred || occurrence->role == ROLE_UNCERTAIN) && usage->symbols->len > 1;
}

void index_want_other_arms(CxxIndex *index, Subject *subject, const char *path) {
  GPtrArray *words = arena_list(index->arena);
  const char *host = NULL;
  EACH(CxxSighting, sighting, g_hash_table_lookup(subject->sightings_in, path)) {
    const char *parsed = g_hash_table_lookup(subject->skipped, &sighting->place);
    if (parsed && is_guess(subject->usage, sighting->place) &&
        g_hash_table_add(subject->entered, &sighting->place)) {
      g_ptr_array_add(words, &sighting->place);
      host = parsed;
    }
  }
  EACH(const CxxArms, arms, host ? cxx_arms_reaching(index->arena, words) : NULL) {
    CxxJob *job = index_job_for(index, host, CXX_BODIES);
    job->parse.arms = *arms;
    g_ptr_array_extend(job->parse.command.flags, arms->flags, NULL, NULL);
    g_ptr_array_add(index->second_looks, job);
  }
}

// Within a function's body, which is skipped, they are only preprocessed.
CxxJob *index_probe_for(CxxIndex *index, const char *beside, const GPtrArray *includes,
                        bool is_for_macros) {
  g_autoptr(GString) text = g_string_new(is_for_macros ? "void tdrefactor_probe() {\n" : "");
  EACH(const char, name, includes) {
    char close = *name == '<' ? '>' : '"';
    g_string_append_printf(text, "#if __has_include(%s%c)\n#include %s%c\n#endif\n", name, close,
                           name, close);
  }
  g_string_append(text, is_for_macros ? "}\n" : "");
  CxxJob *job = index_job_for(index, beside, CXX_DECLARATIONS);
  job->parse.probe = intern_string(text->str);
  job->parse.sightings = NULL;
  return job;
}

// Reads the system headers that are compiled together with `header`; NULL if there are none.
static CxxJob *probe_for(CxxIndex *index, const char *header, bool is_for_macros) {
  const GPtrArray *names = cxx_graph_company(index->graph, header)->system_headers;
  return names->len ? index_probe_for(index, header, names, is_for_macros) : NULL;
}

// A template or a macro in a header may be given a class of the system's, by any includer.
static bool want_system_rivals(CxxIndex *index, Subject *subject, const Symbol *symbol) {
  bool is_new = false;
  EACH(const CxxSighting, use, subject->evidence.sightings) {
    const char *path = use->place.source->path;
    const Occurrence *occurrence = usage_at(subject->usage, use->place);
    if (occurrence->symbol != symbol || occurrence->role != ROLE_USE || !occurrence->inferred ||
        !use->is_dependent || cxx_is_source(path) || index_is_plain(index, subject, path) ||
        !(use->is_member_access || use->has_dependent_qualifier ||
          symbol_declaration(symbol)->kind == KIND_FUNCTION) ||
        !subject_is_first_try(subject, path, "<>"))
      continue;
    CxxJob *job = probe_for(index, path, false);
    if (job)
      g_ptr_array_add(index->second_looks, job);
    is_new |= job != NULL;
  }
  return is_new;
}

static bool lacks_generated_code(CxxIndex *index, const char *path) {
  EACH(const char, file, cxx_graph_reach(index->graph, path))
    EACH(const CxxInclude, include, cxx_graph_includes(index->graph, file))
      if (!include->path && cxx_is_fragment(include->name))
        return true;
  return false;
}

// A file that sees no declaration in the tree may mean one of the system's, as in `text.size()`.
static bool want_strangers(CxxIndex *index, Subject *subject) {
  GPtrArray *strangers = arena_list(index->arena);
  EACH(const Occurrence, occurrence, subject->usage->occurrences) {
    const char *path = occurrence->place.source->path;
    if (occurrence->role == ROLE_UNDECLARED && !cxx_is_fragment(path) &&
        !g_hash_table_contains(subject->covered, path) && strangers->len <= FEW_STRANGERS &&
        !lacks_generated_code(index, path))
      list_add_once(strangers, path);
  }
  bool is_new = false;
  EACH(const char, path, strangers->len <= FEW_STRANGERS ? strangers : NULL)
    is_new |= index_want(index, subject, path, path);
  return is_new;
}

bool cxx_index_want_doubts(CxxIndex *index, const Symbol *symbol) {
  const Occurrence *declaration = symbol_declaration(symbol);
  if (index->is_by_tokens || declaration->is_local)
    return false;
  // A parse for another name may have made the usage anew.
  symbol = usage_symbol_at(cxx_index_usage(index, symbol->name), declaration->place);
  if (!symbol)
    return false;
  Subject *subject = index_subject(index, symbol->name);
  bool is_new = want_system_rivals(index, subject, symbol);
  return want_strangers(index, subject) || is_new;
}

Place cxx_index_system_macro(CxxIndex *index, const char *name, const Symbol *symbol) {
  // No library names a macro like this, and most renames need not wait.
  if (index->is_by_tokens || pattern_matches("^[a-z]+[A-Z]", name))
    return NOWHERE;
  cxx_index_expect(index, name);
  GPtrArray *headers = arena_list(index->arena);
  GPtrArray *jobs = arena_list(index->arena);
  EACH(const Occurrence, declaration, symbol->declarations) {
    const char *path = declaration->place.source->path;
    bool is_covered = cxx_is_source(path);
    EACH(const char, header, headers)
      is_covered |= cxx_graph_sees(index->graph, path, header);
    CxxJob *job = is_covered ? NULL : probe_for(index, path, true);
    if (job) {
      g_ptr_array_add(headers, (char *)path);
      g_ptr_array_add(jobs, job);
    }
  }
  EACH(const CxxJob, job, cxx_jobs_run(index->arena, &index->runner, jobs))
    EACH(const char, predefined, job->result->predefined)
      index_subject(index, predefined)->is_predefined = true;
  EACH(const CxxJob, job, jobs)
    EACH(const CxxFact, fact, job->result ? job->result->facts : NULL)
      if (fact->name == name && fact->target.kind == KIND_MACRO &&
          !snapshot_has(index->snapshot, fact->target.place.source->path))
        return fact->target.place;
  return NOWHERE;
}
