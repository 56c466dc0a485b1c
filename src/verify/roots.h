// Which roots to verify, and how the build makes their tables on either side of a change.
#ifndef VERIFY_ROOTS_H
#define VERIFY_ROOTS_H

#include "program/settings.h"
#include "tblgen/recipes.h"
#include "td-sema/cmake.h"
#include "td-sema/includes.h"

typedef enum { BEFORE, AFTER, SIDE_COUNT } Side;

typedef struct {
  Snapshot *snapshots[SIDE_COUNT];
  const Settings *settings;
  const GPtrArray *named; // Interned paths; without any, the affected roots.
  bool is_all;
} RootChoice;

typedef struct {
  const char *path;
  const TdRootOutline *outlines[SIDE_COUNT]; // NULL before, for a new root.
  GPtrArray *recipes[SIDE_COUNT];
  bool is_primary;     // It does not include another root of its CMakeLists.txt.
  bool is_only_by_cxx; // Nothing but C++ changes, so the generated files cannot.
} ChosenRoot;

// Each `ChosenRoot *`, in the order of the paths.
GPtrArray *roots_choose(Arena *arena, RootChoice choice, Diagnostics *diagnostics);

#endif
