#include "fork/bump.h"
#include "base/paths.h"
#include "cli/deliver.h"

static void bump(Invocation *invocation, Program *program, const char *from) {
  const WorkTree *tree = snapshot_tree(program_snapshot(program));
  const char *path =
      worktree_relate(tree, worktree_locate(tree, path_join(tree->prefix, *invocation->operands)));
  SubmoduleMove move = submodule_move(invocation->arena, tree, path, from, invocation->diagnostics);
  const Rule *rule = move.tree ? bump_infer(program, move) : NULL;
  if (!rule)
    return;
  deliver_inferred(invocation, rule, move.commits->len - 1);
  const GPtrArray *stages = bump_stages(invocation->arena, rule, invocation->diagnostics);
  const GPtrArray *migrations =
      command_passes(invocation) ? deliver_plan_in(invocation, program, stages) : NULL;
  if (migrations)
    deliver(invocation, migrations);
}

static void run(Invocation *invocation, char **arguments) {
  g_autofree char *from = NULL;
  const GOptionEntry entries[] = {{"from", 0, 0, G_OPTION_ARG_FILENAME, &from,
                                   "The submodule's old commit, if HEAD does not record it", "REV"},
                                  {0}};
  if (command_parse(invocation, &command_bump, arguments, WITH_OUTPUT | WITH_REPORT, entries) &&
      invocation->operands[1])
    command_misuse(invocation, &command_bump, "give one submodule");
  Program *program = command_open(invocation);
  if (program)
    bump(invocation, program, from);
}

const Command command_bump = {
    "bump",
    "SUBMODULE",
    "Follow the renames that a submodule has had since the commit that HEAD records.\n"
    "By default this prints a patch and writes nothing.",
    "  git -C llvm checkout llvmorg-19.1.7 && tdrefactor bump llvm -i\n"
    "  tdrefactor bump llvm --from llvmorg-18.1.8 > follow.patch\n",
    run,
};
