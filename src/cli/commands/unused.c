#include "unused/unused.h"
#include "cli/deliver.h"
#include "print/json.h"
#include "print/text.h"

static void list(Invocation *invocation, const GPtrArray *found) {
  Arena *arena = invocation->arena;
  json_t *entries = json_array();
  EACH(const Unused, unused, found) {
    json_t *entry = json_of_place(unused_place(unused));
    json_object_update_new(
        entry, json_pack("{ssss}", "kind", kind_name(unused->kind), "name", unused->name));
    json_array_append_new(entries, entry);
    if (!invocation->as_json)
      print_plain(stdout, "%s: %s %s\n", print_location(arena, unused_place(unused)),
                  kind_name(unused->kind), unused->name);
  }
  json_object_set_new(invocation->report, "unused", entries);
  g_string_append_printf(invocation->summary, "%s\n",
                         print_count(arena, found->len, "unused declaration"));
  invocation->ends_with_1 = found->len > 0;
  command_passes(invocation);
}

static void remove_all(Invocation *invocation, Program *program, const GPtrArray *paths) {
  Migration *migration = unused_remove(program, paths, !invocation->skips_proof);
  if (!migration)
    return;
  GPtrArray *migrations = arena_list(invocation->arena);
  g_ptr_array_add(migrations, migration);
  if (deliver_accepts(invocation, migrations))
    deliver(invocation, migrations);
}

static void run(Invocation *invocation, char **arguments) {
  gboolean removes = false;
  const GOptionEntry entries[] = {{"remove", 0, 0, G_OPTION_ARG_NONE, &removes,
                                   "Print the patch that removes them, and all that only they use",
                                   NULL},
                                  {0}};
  if (!command_parse(invocation, &command_unused, arguments,
                     WITH_OUTPUT | WITH_REPORT | WITHOUT_OPERANDS, entries))
    return;
  if (!removes && (invocation->in_place || invocation->commits || invocation->mail_folder ||
                   invocation->verifies))
    command_misuse(invocation, &command_unused,
                   "-i, --commit, --format-patch and --verify need --remove");
  Program *program = command_open(invocation);
  const GPtrArray *paths =
      program ? command_paths(invocation, snapshot_tree(program_snapshot(program)), true) : NULL;
  if (diagnostics_failed(invocation->diagnostics))
    return;
  if (removes)
    remove_all(invocation, program, paths);
  else
    list(invocation, unused_find(program, paths));
}

const Command command_unused = {
    "unused",
    "[PATH...]",
    "List the TableGen declarations that nothing uses.\n"
    "It exits 1 if there are any, unless it removes them.",
    "  tdrefactor unused llvm/lib/Target/Mips\n"
    "  tdrefactor unused llvm/lib/Target/Mips --remove --commit\n",
    run,
};
