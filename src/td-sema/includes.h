// Which file an `include` means, and so which roots a file belongs to. A root is a file that is
// given to tblgen: one that no other file includes, or one that CMake or the user names.
//   include "llvm/Target/Target.td"  // Beside the root, in an -I folder, or else the nearest such.
#ifndef TD_SEMA_INCLUDES_H
#define TD_SEMA_INCLUDES_H

#include "repo/snapshot.h"

enum { TD_DEEPEST_INCLUSION = 200 };

typedef struct {
  const char *path;
  const GPtrArray *folders; // Searched for includes, in order. May be NULL.
  const GPtrArray *defines; // Interned macro names. May be NULL.
} TdRootSpec;

// The roots that a tablegen_compile_commands.yml lists, if there is such a file.
GPtrArray *td_roots_of_build(Arena *arena, Snapshot *snapshot, const char *database,
                             Diagnostics *diagnostics);

// NULL if there is no such file. Any thread may call.
const Source *td_include_resolve(Snapshot *snapshot, const TdRootSpec *root, const char *includer,
                                 const char *name);

typedef struct {
  TdRootSpec spec;
  GPtrArray *sources; // The root's own and all that it includes, in order, in any arm of an #ifdef.
  GPtrArray *searched; // The -I folders with which tblgen finds those.
} TdRootOutline;

TdRootOutline *td_outline_root(Arena *arena, Snapshot *snapshot, TdRootSpec spec);

bool td_outline_holds(const TdRootOutline *root, const char *path);

// The smallest of `roots` that this one includes and merely adds to, as a target's GlobalISel root
// does, if that holds the same of the `Source *`. NULL if there is none.
const TdRootOutline *td_outline_base(const TdRootOutline *root, const GPtrArray *roots,
                                     const GPtrArray *sources);

typedef struct {
  const GPtrArray *roots;     // TdRootSpec *, besides those of the build files and the unincluded.
  const GPtrArray *folders;   // Searched for the includes of every root.
  const GPtrArray *within;    // If set, roots are only sought in these folders.
  const GPtrArray *functions; // As for `cmake_calls`.
} TdRootSearch;

// A `TdRootOutline *` for each root. `names_in` is a table of the arena, which keeps what each
// source includes for the next call.
GPtrArray *td_outline_roots(Arena *arena, Snapshot *snapshot, const TdRootSearch *search,
                            GHashTable *names_in);

// The same from the outlines of another snapshot. NULL if a file or an include has come or gone.
GPtrArray *td_outlines_carry(Arena *arena, const GPtrArray *roots, Snapshot *before,
                             Snapshot *after, GHashTable *names_in);

#endif
