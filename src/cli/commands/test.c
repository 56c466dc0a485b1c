#include "cli/rule-files.h"
#include "print/json.h"
#include "print/text.h"
#include "verify/examples.h"

#include <stdio.h>
#include <string.h>

// An example is a tree of its own. Of the user's it takes the links, the dialect and the includes.
static Settings settings_for_examples(Arena *arena, const WorkTree *tree, const Settings *given) {
  Settings settings = {given->dialect, .folders = arena_list(arena), .roots = arena_list(arena),
                       .excluded = arena_list(arena), .links = given->links};
  EACH(const char, folder, given->folders)
    g_ptr_array_add(settings.folders, (char *)worktree_locate(tree, folder));
  return settings;
}

static void report(Invocation *invocation, const Rule *rule, const Example *example,
                   ExampleResult result) {
  json_t *entry = json_of_place(example->place);
  json_object_set_new(entry, "name", json_of_text(example->name));
  json_object_set_new(entry, "passed", json_boolean(!result.fault));
  if (result.diff)
    json_object_set_new(entry, "diff", json_of_text(result.diff));
  json_array_append_new(json_object_get(invocation->report, "examples"), entry);
  if (!invocation->as_json)
    print_plain(stdout, "%s: %s: %s\n%s", result.fault ? "FAIL" : "ok", rule->path, example->name,
                result.diff ? result.diff : "");
  if (result.fault)
    diag_refuse(invocation->diagnostics, example->place, EXAMPLE_FAILS, example->name,
                result.fault);
  EACH(const Diagnostic, said, result.fault || invocation->is_verbose ? result.said->items : NULL)
    diag_note(invocation->diagnostics, said->place, CAUSE, said->message);
}

static void run(Invocation *invocation, char **arguments) {
  Settings given;
  const WorkTree *tree = command_parse(invocation, &command_test, arguments, WITH_REPORT, NULL)
                             ? command_find_tree(invocation, &given)
                             : NULL;
  const GPtrArray *rules =
      tree ? rule_files_load(invocation, tree, &given, invocation->operands) : NULL;
  if (!tree || diagnostics_failed(invocation->diagnostics))
    return;
  Arena *arena = invocation->arena;
  Settings settings = settings_for_examples(arena, tree, &given);
  Diagnostics *trouble = diagnostics_new(arena);
  json_object_set_new(invocation->report, "examples", json_array());
  unsigned count = 0;
  EACH(const Rule, rule, rules) {
    if (rule->examples->len == 0)
      diag_warn(invocation->diagnostics, NOWHERE, NO_EXAMPLES, rule->path);
    EACH(const Example, example, rule->examples) {
      ExampleResult result = example_run(arena_child(arena), rule, example, &settings, trouble);
      if (!diagnostics_failed(trouble))
        report(invocation, rule, example, result);
      count++;
    }
  }
  diagnostics_append(invocation->diagnostics, trouble);
  if (rules->len == 0)
    diag_warn(invocation->diagnostics, NOWHERE, NO_RULE_FILES);
  g_string_append_printf(invocation->summary, "%s passed\n", print_count(arena, count, "example"));
  command_passes(invocation);
}

const Command command_test = {
    "test",
    "RULES...",
    "Run the examples in rule files, or in the rule files of folders.\n"
    "One that fails is shown as a diff.",
    "  tdrefactor test my-rule.yaml\n"
    "  tdrefactor test rules/\n",
    run,
};
