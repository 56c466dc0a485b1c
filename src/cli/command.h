// What the commands share: their options, the tree that they open, and how they end.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "refactor/migrate.h"
#include "write/lock.h"
#include "write/recovery.h"

#include <jansson.h>

enum { EXIT_DONE = 0, EXIT_REFUSED = 1, EXIT_INVALID = 2 };

typedef struct {
  Arena *process;   // Has the workspace.
  Request *request; // The command is one.
  Arena *arena;
  Diagnostics *diagnostics;
  json_t *report;           // What --json prints, apart from the diagnostics and the status.
  GString *summary;         // The last lines on standard error.
  GThread *library_starter; // May be NULL.
  TreeLock *lock;           // May be NULL.

  char **operands;
  char **folders;
  char *build, *dialect;
  char *at, *scope, *kind;
  char *mail_folder;
  char *tblgen;
  const char *since;
  int timeout;
  int64_t start;
  gboolean verifies, is_quick, is_nfc, lists_unbacked;
  gboolean as_json, is_strict, is_verbose, in_place, commits, skips_proof, shows_timings;
  gboolean is_partial, is_interactive, reformats;
  bool is_rebase;
  bool ends_with_1; // That is its exit status, though there is no error to print.
  bool is_terse;    // It may run at each commit, so it does not say how it reads the tree.
  bool writes;      // In another way than by -i or --commit.
} Invocation;

typedef struct {
  const char *name, *operands, *purpose, *examples;
  void (*run)(Invocation *invocation, char **arguments);
} Command;

extern const Command command_rename, command_apply, command_refs, command_records, command_why,
    command_diff, command_verify, command_check, command_hook, command_search, command_test,
    command_infer, command_rebase, command_bump, command_recover, command_unused, command_lsp,
    command_inline, command_extract, command_arguments, command_move, command_drop_defaults;

typedef enum {
  WITH_SELECTOR = 1,
  WITH_OUTPUT = 2,
  WITH_REPORT = 4,
  WITH_TBLGEN = 8,
  WITHOUT_OPERANDS = 16
} OptionSets;

// Reads `arguments`, whose first is the command's name. `own` may be NULL.
bool command_parse(Invocation *invocation, const Command *command, char **arguments,
                   OptionSets sets, const GOptionEntry *own);

void command_misuse(Invocation *invocation, const Command *command, const char *problem);

// A step about `name`, with the selector that the options give.
Step *command_step(Invocation *invocation, const char *name);

// Waits for another run that writes, and keeps the tree to the command's end. Refuses if that run
// stays in git for too long.
bool command_lock_tree(Invocation *invocation, const WorkTree *tree);

// 0 unless the option gives one.
unsigned command_dialect(Invocation *invocation);

// NULL, with an error, if the tree cannot be read.
const WorkTree *command_find_tree(Invocation *invocation, Settings *settings);
Workspace *command_workspace(Invocation *invocation);
Program *command_open(Invocation *invocation);

// Adds the root that a path from the current folder names, or else the end of one.
void command_add_root(Invocation *invocation, Snapshot *snapshot, const char *name,
                      GPtrArray *roots);

// The operands, as paths from the top. A staged or a committed file need not be on disk.
GPtrArray *command_paths(Invocation *invocation, const WorkTree *tree, bool must_exist);

// Under --strict, turns a warning into a refusal. Returns whether all is well.
bool command_passes(Invocation *invocation);

// Lists what the `Finding *` leave, and stops the run if any of that, or a gap, leaves a doubt.
// Returns whether the result may be delivered.
bool command_is_certain(Invocation *invocation, const GPtrArray *findings);

// Prints what is left to print, and returns the exit status.
int command_finish(Invocation *invocation);

#endif
