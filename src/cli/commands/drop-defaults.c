#include "cli/restructure.h"

static void run(Invocation *invocation, char **arguments) {
  if (!command_parse(invocation, &command_drop_defaults, arguments, WITH_OUTPUT | WITH_REPORT,
                     NULL))
    return;
  Value *step = restructure_step(invocation);
  restructure_set_list(invocation, step, "drop-defaults", g_strdupv(invocation->operands));
  restructure_run(invocation, step);
}

const Command command_drop_defaults = {
    "drop-defaults",
    "PATH[:FIRST[-LAST]]...",
    "Drop the lets and the arguments that only repeat a default.\n"
    "By default this prints a patch and writes nothing.",
    "  tdrefactor drop-defaults llvm/lib/Target/Sparc\n"
    "  tdrefactor drop-defaults SparcInstrInfo.td:400-520 -i\n",
    run,
};
