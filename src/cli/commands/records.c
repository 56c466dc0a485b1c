#include "print/records.h"
#include "cli/command.h"
#include "td-sema/dialect.h"

#include <errno.h>

typedef struct {
  const TdRoot *root;
  TdListener evaluator;
} Attempt;

static Attempt attempt(Arena *arena, Snapshot *snapshot, const Settings *settings,
                       TdRootSpec spec) {
  TdOptions options = {settings->dialect ? settings->dialect : td_dialect_of(snapshot)};
  TdListener evaluator = ev_listen(arena, (EvOptions){.shows_dumps = true});
  return (Attempt){td_project_root(td_project_new(arena, NULL, snapshot, options), spec, evaluator),
                   evaluator};
}

static const Evaluation *evaluate(Invocation *invocation, char **defines) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  Settings settings;
  const WorkTree *tree = command_find_tree(invocation, &settings);
  if (!tree)
    return NULL;
  Snapshot *snapshot = snapshot_open_unlisted(arena, tree, diagnostics);
  char real[PATH_MAX];
  errno = 0;
  const char *path = realpath(*invocation->operands, real) ? worktree_relate(tree, real) : NULL;
  if (!path || !snapshot_read(snapshot, path)) {
    diag_invalid(diagnostics, NOWHERE, CANNOT_READ, *invocation->operands,
                 path ? "it is not a readable file" : g_strerror(errno));
    return NULL;
  }

  // As for tblgen, an include may also lead from the current folder.
  g_ptr_array_add(settings.folders, (char *)intern_string(tree->prefix));
  EACH(const TdRootSpec, known,
       settings.database ? td_roots_of_build(arena, snapshot, settings.database, diagnostics)
                         : NULL)
    if (known->path == path)
      g_ptr_array_extend(settings.folders, (GPtrArray *)known->folders, NULL, NULL);
  GPtrArray *macros = arena_list(arena);
  for (; defines && *defines; defines++)
    g_ptr_array_add(macros, (char *)intern_string(*defines));
  TdRootSpec spec = {path, settings.folders, macros};
  Attempt last = attempt(arena, snapshot, &settings, spec);
  // Listing a large tree takes as long as evaluating a small root, so it waits for a need.
  if (last.root->missing_includes->len && tree->is_git)
    last = attempt(arena, snapshot_open(arena, tree, settings.excluded, NULL, diagnostics),
                   &settings, spec);
  return ev_conclude(last.evaluator, last.root, diagnostics);
}

static void run(Invocation *invocation, char **arguments) {
  gboolean counts = false;
  g_auto(GStrv) defines = NULL;
  const GOptionEntry entries[] = {{"count", 0, 0, G_OPTION_ARG_NONE, &counts,
                                   "Evaluate all records, and print only their number", NULL},
                                  {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &defines,
                                   "Define a macro for #ifdef", "NAME"},
                                  {0}};
  if (!command_parse(invocation, &command_records, arguments, 0, entries))
    return;
  if (invocation->operands[1]) {
    command_misuse(invocation, &command_records, "records takes one root file");
    return;
  }
  const Evaluation *evaluation = evaluate(invocation, defines);
  if (evaluation && counts)
    printf("%u\n", evaluation->defs->len);
  else if (evaluation)
    print_records(evaluation);
}

const Command command_records = {
    "records",
    "ROOT.td",
    "Print the records of a root, as 'llvm-tblgen --dump-json' does.",
    "  tdrefactor records -I llvm/include llvm/lib/Target/RISCV/RISCV.td > riscv.json\n"
    "  tdrefactor records --count -DWIDE Toy.td\n",
    run,
};
