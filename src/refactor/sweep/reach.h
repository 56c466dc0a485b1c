// Which files can depend on what a file declares. Another target's `R4` is not ours:
//   llvm/lib/Target/Kite/Kite.td    reaches its folder, llvm/test/CodeGen/Kite, and `-mtriple=kite`
//   clang/lib/Basic/Flags.td        reaches clang/, and the C++ that sees what it generates
#ifndef REFACTOR_SWEEP_REACH_H
#define REFACTOR_SWEEP_REACH_H

#include "links/home.h"

typedef struct Reach Reach;

typedef enum {
  REACH_NONE,    // It is another target's.
  REACH_FAR,     // Nothing ties it to the origin.
  REACH_PROJECT, // Here only a distinctive name is likely to be meant.
  REACH_OWN,
} Nearness;

// Of the names that the file declares, in TableGen or in C++.
Reach *reach_of(Program *program, const char *origin);

// The `TdRoot *` that hold the file.
const GPtrArray *reach_roots(const Reach *reach);

// Those of them that no other covers.
const GPtrArray *reach_outer_roots(const Reach *reach);

// Whether one of those holds the TableGen file too.
bool reach_has_tablegen(Reach *reach, const char *path);

// Whether only one target has them.
bool reach_is_private(const Reach *reach);

// Whether tests and strings can have those names only as whole words.
bool reach_is_exact(const Reach *reach);

// By the path alone: it is another target's; or it is the origin's own.
bool reach_rules_out(Reach *reach, const char *path);
bool reach_owns_path(Reach *reach, const char *path);

// The same, by the name of the file too.
bool reach_is_others(Reach *reach, const char *path);

// For a private one: whether the text has the target's name or triple. Any thread may call.
bool reach_is_spoken_of(const Reach *reach, const char *text, size_t length);

// Whether the origin is a target's, and the back end at `path` another project's.
bool reach_is_foreign_tool(const Reach *reach, const char *path);

// Of a test, a script or prose.
Nearness reach_nearness(Reach *reach, const Source *source);

// Whether the file or the include is something that the roots generate.
bool reach_is_output(const Reach *reach, const char *includer, const char *name);

// Whether a C++ file includes what the roots generate, itself or through others.
bool reach_sees_output(Reach *reach, const char *path);

// That, or it lies where it may use such code all the same.
bool reach_has_code(Reach *reach, const char *path);

bool reach_is_test(Program *program, const Source *source);
bool reach_is_prose(Program *program, const char *path);

#endif
