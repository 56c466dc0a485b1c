// Which files see which, judged from their #include lines. A file that cannot see a declaration
// cannot use it, so it is not parsed. The same search gives a bare checkout its include flags.
#ifndef CXX_INCLUDES_H
#define CXX_INCLUDES_H

#include "survey/search.h"

typedef struct CxxGraph CxxGraph;

typedef struct {
  const char *name;   // As written.
  const char *path;   // NULL if the tree has no such file.
  const char *folder; // The folder that must be searched to find it; NULL for the includer's.
  bool is_angled;
} CxxInclude;

// `folders` is the set of include folders that the build is known to use.
CxxGraph *cxx_graph_new(Arena *arena, Snapshot *snapshot, Search *search, GHashTable *folders);

// Each `CxxInclude *` of one file. Paths are interned, here and below.
const GPtrArray *cxx_graph_includes(CxxGraph *graph, const char *path);

// The file and all that it includes, nearest first.
const GPtrArray *cxx_graph_reach(CxxGraph *graph, const char *path);
bool cxx_graph_sees(CxxGraph *graph, const char *path, const char *other);

// The files that include this one themselves.
const GPtrArray *cxx_graph_includers(CxxGraph *graph, const char *path);

// The file nearest to `path` that sees both; NULL if they never meet.
const char *cxx_graph_meeting(CxxGraph *graph, const char *path, const char *other);

// The files that see this one and are compiled: sources, and headers that nothing includes.
GPtrArray *cxx_graph_units(Arena *arena, CxxGraph *graph, const char *path);

// What is compiled together with a file, in any unit, and is not in the tree.
typedef struct {
  GPtrArray *system_headers; // Each with its `<`, in order.
  bool has_generated;        // Some fragment is missing.
} CxxCompany;

const CxxCompany *cxx_graph_company(CxxGraph *graph, const char *path);

// What the files include that is neither in the tree nor generated, each with its `<` or `"`.
GPtrArray *cxx_graph_unresolved(Arena *arena, CxxGraph *graph, const GPtrArray *paths);

// A source is compiled on its own. A fragment only makes sense where it is included.
bool cxx_is_source(const char *path);
bool cxx_is_fragment(const char *path);

#endif
