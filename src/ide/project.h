// A tree that an editor works in. Questions come from several threads, and each kind of question
// has one: `IdeDepth` says what it may use, so that a quick one never waits for a slow one.
#ifndef IDE_PROJECT_H
#define IDE_PROJECT_H

#include "program/program.h"

typedef struct IdeProject IdeProject;

typedef enum {
  IDE_BINDING, // One root, parsed and bound.
  IDE_RECORDS, // Its evaluation.
  IDE_LOOKUP,  // All roots, and the tokens of C++.
  IDE_TREE,    // All of the engine, with libclang.
  IDE_CHECK,
  IDE_DEPTH_COUNT
} IdeDepth;

typedef struct {
  const GPtrArray *folders; // Absolute, like `build` and `database`, which may be NULL.
  const char *build, *database;
  unsigned dialect, timeout;
  GPtrArray *(*load_rules)(const WorkTree *tree, const Settings *settings,
                           Diagnostics *diagnostics);
} IdeOptions;

// Of the tree around a folder. NULL, with an error, if there is none. Faults in its settings are
// reported too; the project then only navigates.
IdeProject *ide_project_open(const char *folder, const IdeOptions *options,
                             Diagnostics *diagnostics);

// It ends with the last arena that keeps it, or that `ide_project_open` reported to.
IdeProject *ide_project_keep(Arena *arena, IdeProject *project);

const WorkTree *ide_project_tree(const IdeProject *project);

// Files may have come, gone or changed their includes. Their text is read anew in any case.
void ide_project_forget_files(IdeProject *project);

typedef struct {
  Request *request;
  Arena *arena; // The request's.
  IdeProject *project;
  IdeDepth depth;
  const GPtrArray *buffers; // The `Source *` that are open.
} IdeQuestion;

// The whole tree, at IDE_LOOKUP or IDE_TREE. NULL after an error.
Program *ide_program(const IdeQuestion *question);

#endif
