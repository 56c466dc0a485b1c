// One snapshot, seen as TableGen and as C++.
#ifndef REFACTOR_PROGRAM_H
#define REFACTOR_PROGRAM_H

#include "cxx/index.h"
#include "cxx/macros.h"
#include "refactor/plan.h"
#include "refactor/settings.h"
#include "repo/authorship.h"
#include "td-sema/project.h"

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  Settings settings;
  Snapshot *snapshot;
  Search *search;
  unsigned dialect;
  TdProject *td;
  CxxBuild *build;
  CxxIndex *cxx;
  CxxMacros *macros;
  bool has_build;
  const LinkTable *link_table;
  Authorship *since; // If set, only the lines that a fork wrote are migrated.
  GHashTable *td_usages, *links, *fragments, *references, *labels; // By name.
  GHashTable *homes;                                               // By root.
  GHashTable *gathered; // What has been searched for fragments.
  GHashTable *reported; // The places that have had their warning, in any snapshot.
} Program;

// NULL, with an error, if the tree or its build cannot be read.
Program *program_open(Arena *arena, Snapshot *snapshot, const Settings *settings,
                      Diagnostics *diagnostics);

// The program of another snapshot over the same disk.
Program *program_derive(Program *program, Snapshot *snapshot);

// The program that a plan leads to.
Program *program_after(Program *program, const Plan *plan);

// Announces a name that will be asked about, so that one search and one parse serve all names.
void program_expect(Program *program, const char *name);

GPtrArray *program_sources(Program *program, const char *name, Language language);

bool program_root_holds(const TdRoot *root, const char *path);

// Whether some TableGen root holds both files.
bool program_share_root(Program *program, const char *path, const char *other);

bool program_is_test(const char *path);

// The roots that are worth evaluating after a change to these TableGen sources. A test that only
// includes one of them is not: there are hundreds, and they add nothing to the real roots.
GPtrArray *program_affected_roots(Program *program, const GPtrArray *sources);

// The `TdRootOutline *` of those, none of which is bound for it.
GPtrArray *program_affected_outlines(Program *program, const GPtrArray *sources);

// For C++, each further parse makes a new usage; only places stay the same.
Usage *program_usage(Program *program, const char *name, Language language);

// The usage of the language that `place` is in. Files outside the tree may have any suffix.
Usage *program_usage_at(Program *program, const char *name, Place place);

// Whether the place is in one of the user's files.
bool program_owns(const Program *program, Place place);

// Warns, once, of missing includes in the roots that hold one of the `Source *`.
void program_warn_of_gaps(Program *program, const GPtrArray *sources);

#endif
