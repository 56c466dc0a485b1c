#include "cli/restructure.h"

typedef struct {
  char *added, *removed, *order, *after, *before, *value, *from;
  gboolean names;
  char **only;
} ArgumentOptions;

static const char *find_misuse(const Invocation *invocation, const ArgumentOptions *options) {
  if (invocation->operands[1])
    return "it takes one class or multiclass";
  if (!!options->added + !!options->removed + !!options->order + !!options->names != 1)
    return "it takes one of --add, --remove, --order and --by-name";
  if (!options->added && (options->after || options->before || options->value))
    return "--after, --before and --value need --add";
  if (!options->names && (options->from || options->only))
    return "--from and --only need --by-name";
  return invocation->scope ? "a class is picked with --at or --kind, not with --in" : NULL;
}

static char **split(char *names) {
  char **list = names ? g_regex_split_simple("\\s*,\\s*", names, G_REGEX_RAW, 0) : NULL;
  g_free(names);
  return list;
}

static void run(Invocation *invocation, char **arguments) {
  ArgumentOptions options = {0};
  const GOptionEntry entries[] = {
      {"add", 0, 0, G_OPTION_ARG_FILENAME, &options.added, "Add this one, as in 'bit fast = 0'",
       "DECLARATION"},
      {"after", 0, 0, G_OPTION_ARG_FILENAME, &options.after, "With --add: put it after NAME",
       "NAME"},
      {"before", 0, 0, G_OPTION_ARG_FILENAME, &options.before, "With --add: put it before NAME",
       "NAME"},
      {"value", 0, 0, G_OPTION_ARG_FILENAME, &options.value, "With --add: what each use passes",
       "VALUE"},
      {"remove", 0, 0, G_OPTION_ARG_FILENAME, &options.removed, "Remove these", "A,B"},
      {"order", 0, 0, G_OPTION_ARG_FILENAME, &options.order, "Bring these into this order", "A,B"},
      {"by-name", 0, 0, G_OPTION_ARG_NONE, &options.names, "Pass the arguments by name", NULL},
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &options.from,
       "With --by-name: NAME and the later ones", "NAME"},
      {"only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.only, "With --by-name: the uses there",
       "PATH[:FIRST[-LAST]]"},
      {0}};
  bool ok = command_parse(invocation, &command_arguments, arguments,
                          WITH_SELECTOR | WITH_OUTPUT | WITH_REPORT, entries);
  if (ok && find_misuse(invocation, &options))
    command_misuse(invocation, &command_arguments, find_misuse(invocation, &options));
  Value *step = restructure_step(invocation);
  restructure_set(invocation, step, options.names ? "name-arguments" : "of",
                  ok ? g_strdup(*invocation->operands) : NULL);
  restructure_set(invocation, step, "add-argument", options.added);
  restructure_set(invocation, step, "after", options.after);
  restructure_set(invocation, step, "before", options.before);
  restructure_set(invocation, step, "value", options.value);
  restructure_set(invocation, step, "from", options.from);
  restructure_set_list(invocation, step, "remove-argument", split(options.removed));
  restructure_set_list(invocation, step, "reorder-arguments", split(options.order));
  restructure_set_list(invocation, step, "only", options.only);
  restructure_run(invocation, step);
}

const Command command_arguments = {
    "arguments",
    "CLASS",
    "Add, remove, reorder or name the template arguments of a class or a multiclass.\n"
    "Each use goes on passing what it did. By default this prints a patch and writes nothing.",
    "  tdrefactor arguments ALU_rr --add 'bit isWide = 0' --after opcodestr\n"
    "  tdrefactor arguments ALU_rr --order funct3,funct7\n"
    "  tdrefactor arguments ALU_rr --by-name --from Commutable -i\n",
    run,
};
