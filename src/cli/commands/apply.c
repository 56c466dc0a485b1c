#include "cli/deliver.h"
#include "cli/rule-files.h"

static void run(Invocation *invocation, char **arguments) {
  char *since = NULL;
  const GOptionEntry entries[] = {{"since", 0, 0, G_OPTION_ARG_FILENAME, &since,
                                   "After a merge: migrate only the lines that UPSTREAM lacks",
                                   "UPSTREAM"},
                                  {0}};
  bool ok =
      command_parse(invocation, &command_apply, arguments, WITH_OUTPUT | WITH_REPORT, entries);
  invocation->since = arena_take(invocation->arena, since);
  if (!ok)
    return;
  GPtrArray *rules = arena_list(invocation->arena);
  for (char **path = invocation->operands; *path; path++) {
    Rule *rule = rule_load(invocation->arena, rule_files_find(invocation->arena, *path),
                           invocation->diagnostics);
    if (!rule)
      return;
    g_ptr_array_add(rules, rule);
  }
  const GPtrArray *migrations = deliver_plan(invocation, rules);
  if (migrations)
    deliver(invocation, migrations);
}

const Command command_apply = {
    "apply",
    "RULES.yaml...",
    "Run the migrations in rule files, in the order given.\n"
    "A shipped rule goes by its name. By default this prints a patch and writes nothing.",
    "  tdrefactor apply riscv-scalar-operand > scalar-operand.patch\n"
    "  tdrefactor apply --commit first.yaml second.yaml\n"
    "  tdrefactor apply -i --since upstream/main upstream.yaml\n",
    run,
};
