// The small target in fixtures/, as the unit tests open it.
#ifndef UNIT_TOY_H
#define UNIT_TOY_H

#include "base/paths.h"
#include "program/program.h"

static inline const char *toy_folder(void) {
  return path_join(g_test_get_dir(G_TEST_DIST), "../fixtures/toy");
}

static inline Workspace *toy_workspace(Arena *arena, const char *folder, size_t budget) {
  Settings settings = settings_new(arena, diagnostics_new(arena));
  settings.dialect = 14;
  g_ptr_array_add(settings.folders, (char *)intern_string("/usr/include/llvm-14"));
  return workspace_open(arena, ARENA_KEEP(arena, WorkTree, folder, ""), &settings, budget);
}

static inline Program *open_toy(Arena *arena) {
  Workspace *workspace = toy_workspace(arena, toy_folder(), WORKSPACE_BUDGET);
  return program_open(workspace, request_within(arena), NULL);
}

#endif
