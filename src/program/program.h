// One snapshot, seen as TableGen and as C++. It never changes, and it ends with its request. That
// is cheap, since all that is costly to find out lies in the workspace's store.
#ifndef PROGRAM_PROGRAM_H
#define PROGRAM_PROGRAM_H

#include "cxx/index.h"
#include "cxx/macros.h"
#include "edit/plan.h"
#include "program/workspace.h"
#include "repo/authorship.h"
#include "td-sema/project.h"

typedef struct Program Program;

// Of that snapshot, or with NULL of the disk. NULL, with an error, if the tree or its build cannot
// be read.
Program *program_open(Workspace *workspace, Request *request, Snapshot *snapshot);

// The program of another snapshot over the same disk.
Program *program_derive(Program *program, Snapshot *snapshot);

// The same program, in which questions pass over the roots of those `TdRootOutline *`; with NULL,
// over none.
Program *program_without(Program *program, const GPtrArray *outlines);

// The same program, for a question whose diagnostics go elsewhere.
Program *program_reporting_to(Program *program, Diagnostics *diagnostics);

// The same program, in which only the lines that a fork wrote are migrated; or with NULL all.
Program *program_for_fork(Program *program, Authorship *authorship);

Arena *program_arena(const Program *program);
Request *program_request(const Program *program);
Store *program_store(const Program *program);
Diagnostics *program_diagnostics(const Program *program);
Authorship *program_authorship(const Program *program);
const Settings *program_settings(const Program *program);
const LinkTable *program_link_table(const Program *program);
unsigned program_dialect(const Program *program);
Snapshot *program_snapshot(const Program *program);
Search *program_search(const Program *program);
TdProject *program_td(const Program *program);
CxxIndex *program_cxx(const Program *program);
CxxBuild *program_build(const Program *program);
CxxGraph *program_graph(const Program *program);
CxxMacros *program_macros(const Program *program);

// What is found out after a cancellation may lack anything, so each answer ends with this.
void program_refuse_if_cancelled(Program *program);

// What a higher layer remembers about this program. `make` runs on first use, and is the key.
void *program_extension(Program *program, void *(*make)(Arena *arena));

// The program that a plan leads to.
Program *program_after(Program *program, const Plan *plan);

// Announces a name that will be asked about, so that one search and one parse serve all names.
void program_expect(Program *program, const char *name);

GPtrArray *program_sources(Program *program, const char *name, Language language);

// Their paths, for which no file is read.
GPtrArray *program_paths(Program *program, const char *name, Language language);

// Whether any TableGen or C++ has the word.
bool program_has_in_code(Program *program, const char *name);

// The include graph ends at the border of the tree, and this goes on. NULL if there is no such
// file.
const char *program_resolve_include(Program *program, const char *includer,
                                    const CxxInclude *include);

// The paths, in all languages, that may have one of a set of interned words.
GPtrArray *program_paths_with_any(Program *program, GHashTable *words);

bool program_root_holds(const TdRoot *root, const char *path);

// Whether some TableGen root holds both files.
bool program_share_root(Program *program, const char *path, const char *other);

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
