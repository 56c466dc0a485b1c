// What the files of this folder share of a project.
#ifndef IDE_PROJECT_PARTS_H
#define IDE_PROJECT_PARTS_H

#include "ide/project.h"
#include "program/evaluations.h"

// Which files there are, and through which root each open one is read.
typedef struct {
  GMutex lock;
  Arena *arena;     // NULL until it is needed again.
  GPtrArray *files; // TableGen only.
  bool has_untracked;
  char *includes;    // Those of the buffers, for which `roots` holds.
  GHashTable *roots; // Path -> TdRootSpec.
} IdeAtlas;

struct IdeProject {
  Arena *arena;
  const WorkTree *tree;
  const IdeOptions *options;
  Diagnostics *settings_faults;
  Workspace *bound; // Serves IDE_BINDING and IDE_RECORDS, which share only what is immutable.
  Workspace *lookup, *whole;
  IdeAtlas atlas;
  gint is_atlas_stale;
  // Evaluations are large, so there is one at a time.
  Arena *evaluation_holder;
  const TdRoot *evaluated_root;
  Evaluated evaluated;
};

// False, with the errors, if the settings are faulty.
bool ide_project_is_sound(const IdeQuestion *question);

#endif
