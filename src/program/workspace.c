#include "program/workspace.h"

struct Workspace {
  Arena *arena;
  const WorkTree *tree;
  Settings settings;
  Store *store;
  CxxBuild *build;
};

// The child comes first, so that it ends after the requests that the same arena owns.
Workspace *workspace_open(Arena *arena, const WorkTree *tree, const Settings *settings,
                          size_t budget) {
  Arena *own = arena_child(arena);
  return ARENA_KEEP(own, Workspace, .arena = own, .tree = tree, .settings = *settings,
                    .store = store_new(own, budget));
}

const WorkTree *workspace_tree(const Workspace *workspace) { return workspace->tree; }
const Settings *workspace_settings(const Workspace *workspace) { return &workspace->settings; }
Store *workspace_store(const Workspace *workspace) { return workspace->store; }

Snapshot *workspace_snapshot(const Workspace *workspace, Request *request) {
  const Settings *settings = &workspace->settings;
  GPtrArray *excluded = arena_list(request_arena(request));
  g_ptr_array_extend(excluded, settings->excluded, NULL, NULL);
  // A build in the source folder itself cannot be told apart from the sources.
  if (settings->build && *settings->build)
    g_ptr_array_add(excluded, (char *)settings->build);
  return snapshot_open(request_arena(request), workspace->tree, excluded,
                       store_disk(workspace->store), request_diagnostics(request));
}

CxxBuild *workspace_build(Workspace *workspace, Snapshot *snapshot, Diagnostics *diagnostics) {
  const Settings *settings = &workspace->settings;
  if (!workspace->build)
    workspace->build =
        cxx_build_open(workspace->arena, snapshot, settings->build, settings->folders,
                       settings->links->conventions.stand_ins, diagnostics);
  return workspace->build;
}
