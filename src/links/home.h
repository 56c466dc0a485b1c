// Where a root's generated code ends up, and so which C++ can mean its names.
//   #include "SparcGenInstrInfo.inc"  // In a host of Sparc.td: who sees this file sees SP::ADDrr.
#ifndef LINKS_HOME_H
#define LINKS_HOME_H

#include "link-table/table.h"
#include "program/program.h"
#include "td-eval/evaluate.h"

typedef struct {
  const char *root, *folder;
  const char *stem;        // The root's file name without `.td`.
  const char *target;      // The name of its `Target` def; NULL if it has none.
  GHashTable *hosts;       // By row.
  const void *searched[2]; // The last root in whose statements, and whose records, that was sought.
} LinkHome;

// An #include of a root's generated code.
typedef struct {
  const char *path;
  const CxxSighting *site;
} LinkHost;

static inline const LinkConventions *conventions_of(const Program *program) {
  return &program_link_table(program)->conventions;
}

// `evaluation` may be NULL.
LinkHome *home_of(Program *program, const TdRoot *root, const Evaluation *evaluation);

// Whether the base name starts with that of the root, or of its target.
bool home_names_file(const LinkHome *home, const char *name);

// Each `LinkHost *` of the files that the row is about.
const GPtrArray *home_hosts(Program *program, LinkHome *home, const LinkRow *row);

// Whether code in the file can use what the row generates.
bool home_serves(Program *program, LinkHome *home, const LinkRow *row, const char *path);

// The words that the hosts' macros make of `name` when generated code calls the row's macro with
// it.
GPtrArray *home_pasted_names(Program *program, LinkHome *home, const LinkRow *row,
                             const char *name);

#endif
