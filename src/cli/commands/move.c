#include "cli/restructure.h"

#include "base/patterns.h"

static void run(Invocation *invocation, char **arguments) {
  char *target = NULL;
  const GOptionEntry entries[] = {
      {"to", 0, 0, G_OPTION_ARG_FILENAME, &target, "The file, which may be new", "FILE"}, {0}};
  bool ok = command_parse(invocation, &command_move, arguments,
                          WITH_SELECTOR | WITH_OUTPUT | WITH_REPORT, entries);
  if (ok && !target)
    command_misuse(invocation, &command_move, "--to is missing");
  Value *step = restructure_step(invocation);
  restructure_set(invocation, step, "to", target);
  char **parts = invocation->operands;
  if (ok && !parts[1] && !pattern_matches("\\A[\\w*?]+\\z|:\\d+(-\\d+)?\\z", *parts))
    restructure_set(invocation, step, "move", g_strdup(*parts));
  else
    restructure_set_list(invocation, step, "move-declarations", g_strdupv(parts));
  restructure_run(invocation, step);
}

const Command command_move = {
    "move",
    "WHAT... --to FILE",
    "Move declarations to another file, split a file, or rename one.\n"
    "WHAT is a name, a glob with --at, FILE:FIRST-LAST, or a whole file. Includes and build files\n"
    "follow. By default this prints a patch and writes nothing.",
    "  tdrefactor move ALU_rr ALU_ri --at RISCVInstrInfo.td --to RISCVInstrFormats.td\n"
    "  tdrefactor move SparcInstrInfo.td:1700-1950 --to SparcPatterns.td -i\n"
    "  tdrefactor move AArch64SchedM1.td --to AArch64SchedExynosM1.td\n",
    run,
};
