// How to read a tree: from the command line, and from .tdrefactor.yaml at its top.
#ifndef PROGRAM_SETTINGS_H
#define PROGRAM_SETTINGS_H

#include "link-table/table.h"
#include "td-sema/project.h"

// Paths are interned, and lead from the top of the tree unless they are absolute.
#define SETTINGS_FILE ".tdrefactor.yaml"

typedef struct {
  unsigned dialect;     // 0 for the tree's own.
  const char *build;    // May be NULL.
  const char *database; // The build's list of roots, which need not exist. May be NULL.
  const char *tblgen;   // An absolute path, or a name on the PATH. May be NULL.
  bool is_tblgen_given, is_build_given; // By the user, and not by a file of the tree.
  unsigned timeout;                     // Seconds, for one run of tblgen.
  GPtrArray *folders, *roots, *excluded;
  GPtrArray *rules; // Files and folders.
  bool is_hasty;    // libclang is not asked, and a root that only adds to another is passed over.
  bool is_frugal;   // Memory counts for more than time, so one root is evaluated at a time.
  bool reformats;
  LinkTable *links;
  const GPtrArray *root_folders; // If set, roots are only sought there.
} Settings;

Settings settings_new(Arena *arena, Diagnostics *diagnostics);

// Adds what the tree's file says, if it has one. A value that is already set stays.
void settings_load(Arena *arena, const WorkTree *tree, Settings *settings,
                   Diagnostics *diagnostics);

// A `TdRootSpec *` for each root that the build or the settings name.
GPtrArray *settings_roots(Arena *arena, Snapshot *snapshot, const Settings *settings,
                          Diagnostics *diagnostics);

// How to find and read the snapshot's roots.
TdOptions settings_td_options(Arena *arena, Snapshot *snapshot, const Settings *settings,
                              Diagnostics *diagnostics);

#endif
