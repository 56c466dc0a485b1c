// The inside of a CxxIndex, which its files share.
#ifndef CXX_SUBJECTS_H
#define CXX_SUBJECTS_H

#include "cxx/index.h"
#include "cxx/jobs.h"
#include "cxx/resolve.h"

// What is known about one name.
typedef struct {
  CxxEvidence evidence;
  GPtrArray *paths;         // The files that have it in code.
  GHashTable *sightings_in; // Path -> those sightings.
  GHashTable *tried;        // The files that have been queued for it.
  GHashTable *covered;      // The files that a parse has read as deeply as the name needs.
  GHashTable *skipped;      // A sighting in an arm that was left out -> the file that was parsed.
  GHashTable *entered;      // Those sightings whose arms have been queued.
  GHashTable *plain;        // Path -> whether tokens settle it.
  bool is_openness_known, is_in_the_open;
  bool is_predefined;
  Usage *usage; // NULL when there are new facts.
} Subject;

struct CxxIndex {
  Arena *arena;
  Snapshot *snapshot;
  Search *search;
  CxxRunner runner;
  CxxMacros *macros;
  CxxBuild *build;
  CxxGraph *graph;
  Diagnostics *diagnostics;
  GHashTable *names, *subjects;
  GHashTable *outlines, *words; // By source; and the words that the latest of those was made for.
  GPtrArray *all_subjects, *wishes;
  GPtrArray *second_looks;     // CxxJob *: parses that only add facts.
  GPtrArray *unparsed_outside; // The headers of the files that tokens have settled.
  bool is_by_tokens;
};

Subject *index_subject(CxxIndex *index, const char *name);

// True once for each path and each way to read it.
bool subject_is_first_try(Subject *subject, const char *path, const char *way);

// Queues a parse of `host` that reads `path`, unless there has been one. Returns whether it did.
bool index_want(CxxIndex *index, Subject *subject, const char *path, const char *host);

CxxJob *index_job_for(CxxIndex *index, const char *host, CxxDepth depth);

// Queues second looks at the arms of an #if in which the subject's usage has only guesses.
void index_want_other_arms(CxxIndex *index, Subject *subject, const char *path);

// Whether the tokens of the file settle the name there for certain.
bool index_is_plain(CxxIndex *index, Subject *subject, const char *path);

// A parse that only preprocesses the `includes`, each with its `<` or `"`, or that also reads their
// declarations. It has the flags of `beside`.
CxxJob *index_probe_for(CxxIndex *index, const char *beside, const GPtrArray *includes,
                        bool is_for_macros);

bool index_any_has(CxxIndex *index, const GPtrArray *paths, const char *name);

#endif
