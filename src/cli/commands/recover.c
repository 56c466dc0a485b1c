#include "cli/command.h"

typedef struct {
  gboolean finishes, undoes, forgets;
} RecoverOptions;

static void explain(Invocation *invocation, const WorkTree *tree) {
  Diagnostics *diagnostics = invocation->diagnostics;
  if (lock_writer(tree) != WRITER_NONE) {
    g_string_assign(invocation->summary, "another run is at work in this tree\n");
    return;
  }
  const GPtrArray *pending = recovery_describe(invocation->arena, tree);
  EACH(const char, line, pending)
    diag_refuse(diagnostics, NOWHERE, RUN_WAS_KILLED, line);
  if (pending->len)
    diag_note(diagnostics, NOWHERE, HOW_TO_RECOVER);
  g_string_assign(invocation->summary, "nothing to recover\n");
}

static void recover(Invocation *invocation, const WorkTree *tree, RecoveryWay way) {
  Diagnostics *diagnostics = invocation->diagnostics;
  if (lock_writer(tree) == WRITER_ANCESTOR) {
    diag_refuse(diagnostics, NOWHERE, RECOVER_IN_HOOK);
    return;
  }
  if (!command_lock_tree(invocation, tree))
    return;
  if (!recovery_run(invocation->arena, tree, way, diagnostics))
    g_string_assign(invocation->summary, "nothing to recover\n");
  if (diagnostics_failed(diagnostics) && recovery_has_journal(tree))
    diag_note(diagnostics, NOWHERE, TRY_OTHER_RECOVERY, way == RECOVER_FINISH ? "undo" : "finish");
}

static void run(Invocation *invocation, char **arguments) {
  RecoverOptions options = {0};
  const GOptionEntry entries[] = {
      {"finish", 0, 0, G_OPTION_ARG_NONE, &options.finishes, "Complete the run", NULL},
      {"undo", 0, 0, G_OPTION_ARG_NONE, &options.undoes, "Take the run back", NULL},
      {"forget", 0, 0, G_OPTION_ARG_NONE, &options.forgets,
       "Keep all as it is, and drop the journal", NULL},
      {0}};
  if (!command_parse(invocation, &command_recover, arguments, WITHOUT_OPERANDS, entries))
    return;
  int ways = options.finishes + options.undoes + options.forgets;
  if (invocation->operands || ways > 1) {
    command_misuse(invocation, &command_recover,
                   "recover takes one of --finish, --undo and --forget, or nothing");
    return;
  }
  // The settings are not read: the killed run may have left them half written.
  const WorkTree *tree = worktree_open(invocation->arena, ".", invocation->diagnostics);
  if (tree && ways == 0)
    explain(invocation, tree);
  else if (tree && options.forgets)
    recover(invocation, tree, RECOVER_FORGET);
  else if (tree)
    recover(invocation, tree, options.finishes ? RECOVER_FINISH : RECOVER_UNDO);
}

const Command command_recover = {
    "recover",
    "[--finish | --undo | --forget]",
    "Explain what a killed run has left, and complete it or take it back.\n"
    "Your later edits and commits stay. With no option, this changes nothing.",
    "  tdrefactor recover\n"
    "  tdrefactor recover --undo\n",
    run,
};
