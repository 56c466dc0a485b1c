#include "cli/restructure.h"

static void run(Invocation *invocation, char **arguments) {
  char **only = NULL;
  const GOptionEntry entries[] = {{"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &only,
                                   "Only the uses in this file or folder, or on these lines",
                                   "PATH[:FIRST[-LAST]]"},
                                  {0}};
  bool ok = command_parse(invocation, &command_inline, arguments,
                          WITH_SELECTOR | WITH_OUTPUT | WITH_REPORT, entries);
  Value *step = restructure_step(invocation);
  restructure_set_list(invocation, step, "only", only);
  if (ok && invocation->operands[1])
    command_misuse(invocation, &command_inline, "it takes one name");
  else if (ok)
    restructure_set(invocation, step, "inline", g_strdup(*invocation->operands));
  restructure_run(invocation, step);
}

const Command command_inline = {
    "inline",
    "NAME",
    "Write out the uses of a class, a multiclass or a defvar.\n"
    "The declaration goes with its last use. By default this prints a patch and writes nothing.",
    "  tdrefactor inline ALU_rr --at RISCVInstrInfo.td\n"
    "  tdrefactor inline LdPat --only RISCVInstrInfo.td:1650-1660 -i\n",
    run,
};
