#include "cli/restructure.h"

static void run(Invocation *invocation, char **arguments) {
  if (!command_parse(invocation, &command_extract, arguments,
                     WITH_SELECTOR | WITH_OUTPUT | WITH_REPORT, NULL))
    return;
  if (!invocation->operands[1])
    command_misuse(invocation, &command_extract, "the defs are missing");
  Value *step = restructure_step(invocation);
  restructure_set(invocation, step, "extract", g_strdup(*invocation->operands));
  restructure_set_list(invocation, step, "from", g_strdupv(invocation->operands + 1));
  restructure_run(invocation, step);
}

const Command command_extract = {
    "extract",
    "CLASS DEF...",
    "Give defs a new class for the parents and lets that they share.\n"
    "A DEF is a name, a glob with --at, or FILE:FIRST-LAST. By default this prints a patch.",
    "  tdrefactor extract ShiftInst SLL SRL SRA --at RISCVInstrInfo.td\n"
    "  tdrefactor extract WideLoad MipsInstrInfo.td:2100-2124 -i\n",
    run,
};
