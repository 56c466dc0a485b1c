#include "cli/deliver.h"

typedef struct {
  gboolean is_string, is_regex, takes_all, is_together, emits_rules;
  char *field;
} RenameOptions;

static const char *find_misuse(const Invocation *invocation, const RenameOptions *options) {
  if (g_strv_length(invocation->operands) % 2)
    return "each old name needs a new one";
  if (options->field && !options->is_string)
    return "--field needs --string";
  if (options->is_string && (invocation->scope || invocation->kind))
    return "a string is picked with --at or --field, not with --in or --kind";
  if (options->is_string && (options->is_regex || options->takes_all))
    return "--regex and --all pick declarations, so they exclude --string";
  if (options->is_string && options->is_together)
    return "--together starts from a record, so it excludes --string";
  if (options->emits_rules &&
      (invocation->in_place || invocation->commits || invocation->mail_folder))
    return "--emit-rules only prints, so it excludes -i, --commit and --format-patch";
  return NULL;
}

static Rule *rule_of(Invocation *invocation, const RenameOptions *options) {
  GPtrArray *steps = arena_list(invocation->arena);
  for (char **pair = invocation->operands; *pair && !diagnostics_failed(invocation->diagnostics);
       pair += 2) {
    Step *step = command_step(invocation, pair[0]);
    step->kind = options->is_string ? STEP_RENAME_STRING : STEP_RENAME;
    step->text = intern_string(pair[1]);
    step->field = intern_string(options->field);
    step->takes_all = options->takes_all;
    step->is_together = options->is_together;
    if (options->is_regex)
      step_set_regex(invocation->arena, step, invocation->diagnostics);
    g_ptr_array_add(steps, step);
  }
  return rule_of_steps(invocation->arena, steps);
}

static void run(Invocation *invocation, char **arguments) {
  RenameOptions options = {0};
  const GOptionEntry entries[] = {{"string", 0, 0, G_OPTION_ARG_NONE, &options.is_string,
                                   "Rename a string, or a whole word within it", NULL},
                                  {"field", 0, 0, G_OPTION_ARG_FILENAME, &options.field,
                                   "With --string: the strings that reach field F", "F"},
                                  {"regex", 0, 0, G_OPTION_ARG_NONE, &options.is_regex,
                                   "OLD matches whole names, and NEW may use \\1", NULL},
                                  {"all", 0, 0, G_OPTION_ARG_NONE, &options.takes_all,
                                   "Rename every namesake that is selected", NULL},
                                  {"together", 0, 0, G_OPTION_ARG_NONE, &options.is_together,
                                   "Also rename what is named after the record", NULL},
                                  {"emit-rules", 0, 0, G_OPTION_ARG_NONE, &options.emits_rules,
                                   "Print the rule file instead of the patch", NULL},
                                  {0}};
  bool ok = command_parse(invocation, &command_rename, arguments,
                          WITH_SELECTOR | WITH_OUTPUT | WITH_REPORT, entries);
  arena_take(invocation->arena, options.field);
  if (ok && find_misuse(invocation, &options))
    command_misuse(invocation, &command_rename, find_misuse(invocation, &options));
  if (diagnostics_failed(invocation->diagnostics))
    return;

  GPtrArray *rules = arena_list(invocation->arena);
  g_ptr_array_add(rules, rule_of(invocation, &options));
  const GPtrArray *migrations = deliver_plan(invocation, rules);
  if (migrations && options.emits_rules)
    deliver_rule(invocation, ((const Migration *)migrations->pdata[0])->rule);
  else if (migrations)
    deliver(invocation, migrations);
}

const Command command_rename = {
    "rename",
    "OLD NEW [OLD NEW]...",
    "Rename symbols in TableGen and C++, all at once.\n"
    "By default this prints a patch and writes nothing.",
    "  tdrefactor rename SplatOperand ScalarOperand > rename.patch\n"
    "  tdrefactor rename isVI isGFX8GFX9 --at AMDGPU.td -i\n"
    "  tdrefactor rename FeatureSlowLEA FeatureSlowLoadAddress --together\n"
    "  tdrefactor rename --regex 'Write(.*)' 'JWrite\\1' --at X86ScheduleBtVer2.td\n"
    "  tdrefactor rename V1 Vec1 --string --field DecoderNamespace --emit-rules\n",
    run,
};
