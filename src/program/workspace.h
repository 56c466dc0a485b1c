// A tree, how to read it, and all that earlier requests have found out about it. It lives as long
// as the arena that it is opened in, which must outlast its requests. It serves one at a time.
#ifndef PROGRAM_WORKSPACE_H
#define PROGRAM_WORKSPACE_H

#include "cxx/command.h"
#include "program/settings.h"
#include "store/store.h"

typedef struct Workspace Workspace;

enum { WORKSPACE_BUDGET = 256 << 20 };

// `budget` is that of its store.
Workspace *workspace_open(Arena *arena, const WorkTree *tree, const Settings *settings,
                          size_t budget);

const WorkTree *workspace_tree(const Workspace *workspace);
const Settings *workspace_settings(const Workspace *workspace);
Store *workspace_store(const Workspace *workspace);

// The user's files, as they are on disk now.
Snapshot *workspace_snapshot(const Workspace *workspace, Request *request);

// The build's database is read on first use. NULL, with an error, if it cannot be.
CxxBuild *workspace_build(Workspace *workspace, Snapshot *snapshot, Diagnostics *diagnostics);

#endif
