// How to parse a file: with the flags of a build if there is one, else with those that its
// includes call for.
#ifndef CXX_COMMAND_H
#define CXX_COMMAND_H

#include "cxx/includes.h"

typedef struct CxxBuild CxxBuild;

// `folder` holds compile_commands.json, or is NULL. `folders` are searched for all includes.
// `stand_ins` has a `Value *` for each text to read in place of the missing includes that its key
// matches. NULL, with an error, if the database cannot be read.
CxxBuild *cxx_build_open(Arena *arena, Snapshot *snapshot, const char *folder,
                         const GPtrArray *folders, const GPtrArray *stand_ins,
                         Diagnostics *diagnostics);

// The set of include folders that the build is known to use.
GHashTable *cxx_build_folders(const CxxBuild *build);

bool cxx_build_has_commands(const CxxBuild *build);

typedef struct {
  const char *path;
  GPtrArray *flags;
  GPtrArray *stand_ins; // Source *: files to pretend are there.
} CxxCommand;

CxxCommand cxx_command_for(Arena *arena, CxxBuild *build, CxxGraph *graph, const char *path);

#endif
