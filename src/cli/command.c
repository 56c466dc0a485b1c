#include "cli/command.h"

#include "base/paths.h"
#include "base/patterns.h"
#include "base/timings.h"
#include "base/words.h"
#include "print/json.h"
#include "print/text.h"
#include "print/timings.h"
#include "program/found-includes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// GLib would convert a string option from the locale's encoding; a file name it leaves as it is.
#define TEXT_OPTION G_OPTION_ARG_FILENAME

enum { DEFAULT_TIMEOUT = 600, LONGEST_WAIT = 60, POLLS_A_SECOND = 20 };

static void add_options(GOptionContext *context, Invocation *in, OptionSets sets) {
  const GOptionEntry selector[] = {
      {"at", 0, 0, TEXT_OPTION, &in->at, "Pick the symbol that is declared there", "FILE[:LINE]"},
      {"in", 0, 0, TEXT_OPTION, &in->scope,
       "Pick the one in this class, multiclass, def or C++ scope", "SCOPE"},
      {"kind", 0, 0, TEXT_OPTION, &in->kind, "Pick the def, class, field, method, member, ...",
       "KIND"},
      {0}};
  const GOptionEntry output[] = {
      {"in-place", 'i', 0, G_OPTION_ARG_NONE, &in->in_place,
       "Change the files: all of them, or none", NULL},
      {"commit", 0, 0, G_OPTION_ARG_NONE, &in->commits, "Change the files and commit them", NULL},
      {"no-proof", 0, 0, G_OPTION_ARG_NONE, &in->skips_proof, "Do not evaluate the planned tree",
       NULL},
      {"partial", 0, 0, G_OPTION_ARG_NONE, &in->is_partial,
       "Make the certain edits even if places are unresolved", NULL},
      {"interactive", 0, 0, G_OPTION_ARG_NONE, &in->is_interactive,
       "Ask what to do at each unresolved place", NULL},
      {"verify", 0, 0, G_OPTION_ARG_NONE, &in->verifies,
       "Go on only if 'verify' passes on the planned tree", NULL},
      {"reformat", 0, 0, G_OPTION_ARG_NONE, &in->reformats,
       "Run clang-format on the C++ lines that change", NULL},
      {"format-patch", 0, 0, TEXT_OPTION, &in->mail_folder, "Write mail for 'git am' into DIR",
       "DIR"},
      {0}};
  const GOptionEntry common[] = {
      {"build", 'p', 0, TEXT_OPTION, &in->build, "Take flags from DIR/compile_commands.json",
       "DIR"},
      {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &in->folders,
       "Also look for included files in DIR", "DIR"},
      {"dialect", 0, 0, TEXT_OPTION, &in->dialect, "Read TableGen as LLVM N does", "N"},
      {"timings", 0, 0, G_OPTION_ARG_NONE, &in->shows_timings,
       "Show the time of each phase, and count the work", NULL},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in->operands, NULL, NULL},
      {0}};
  const GOptionEntry report[] = {
      {"strict", 0, 0, G_OPTION_ARG_NONE, &in->is_strict, "Refuse if there is any warning", NULL},
      {"json", 0, 0, G_OPTION_ARG_NONE, &in->as_json, "Print the full report as JSON", NULL},
      {"verbose", 'v', 0, G_OPTION_ARG_NONE, &in->is_verbose, "List every place that is left",
       NULL},
      {0}};
  const GOptionEntry tblgen[] = {
      {"quick", 0, 0, G_OPTION_ARG_NONE, &in->is_quick,
       "Verify with only the back ends that make tables", NULL},
      {"nfc", 0, 0, G_OPTION_ARG_NONE, &in->is_nfc,
       "Demand the same generated files, but for the renames", NULL},
      {"tblgen", 0, 0, TEXT_OPTION, &in->tblgen, "Run this llvm-tblgen", "PATH"},
      {"timeout", 0, 0, G_OPTION_ARG_INT, &in->timeout,
       "Give up on a run of tblgen after this long; 600 by default", "SECONDS"},
      {0}};
  if (sets & WITH_SELECTOR)
    g_option_context_add_main_entries(context, selector, NULL);
  if (sets & WITH_OUTPUT)
    g_option_context_add_main_entries(context, output, NULL);
  if (sets & (WITH_OUTPUT | WITH_TBLGEN))
    g_option_context_add_main_entries(context, tblgen, NULL);
  if (sets & WITH_REPORT)
    g_option_context_add_main_entries(context, report, NULL);
  g_option_context_add_main_entries(context, common, NULL);
}

// Compilers take `-Idir`, which GLib would read as several short options.
static char **with_values_apart(char **arguments) {
  GPtrArray *words = g_ptr_array_new();
  for (bool is_option = true; *arguments; arguments++) {
    const char *word = *arguments;
    is_option &= strcmp(word, "--") != 0;
    bool is_joined = is_option &&
                     (g_str_has_prefix(word, "-I") || g_str_has_prefix(word, "-p") ||
                      g_str_has_prefix(word, "-D")) &&
                     word[2];
    g_ptr_array_add(words, g_strndup(word, is_joined ? 2 : strlen(word)));
    if (is_joined)
      g_ptr_array_add(words, g_strdup(word + 2));
  }
  g_ptr_array_add(words, NULL);
  return (char **)g_ptr_array_free(words, false);
}

void command_misuse(Invocation *invocation, const Command *command, const char *problem) {
  diag_invalid(invocation->diagnostics, NOWHERE, BAD_USAGE, problem);
  diag_note(invocation->diagnostics, NOWHERE, USAGE, command->name, command->operands,
            command->name);
}

// GLib has only its own message for that, and only the help lists the options.
static void suggest_option(Invocation *invocation, GOptionContext *context, const GError *error) {
  Arena *arena = invocation->arena;
  const char *written = pattern_find(arena, "--[\\w-]+", error->message, 0);
  GPtrArray *options = arena_list(arena);
  EACH_MATCH(option, "^  (?:-\\w, )?(--[\\w-]+)",
             arena_take(arena, g_option_context_get_help(context, false, NULL)))
    g_ptr_array_add(options, match_text(arena, &option, 1));
  g_ptr_array_add(options, NULL);
  const char *nearest = written && error->code == G_OPTION_ERROR_UNKNOWN_OPTION
                            ? word_nearest(written, (const char *const *)options->pdata)
                            : NULL;
  if (nearest)
    diag_note(invocation->diagnostics, NOWHERE, DID_YOU_MEAN, nearest);
}

bool command_parse(Invocation *invocation, const Command *command, char **arguments,
                   OptionSets sets, const GOptionEntry *own) {
  Arena *arena = invocation->arena;
  g_set_prgname(arena_printf(arena, "tdrefactor %s", command->name));
  g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
  g_option_context_set_summary(context, command->purpose);
  g_option_context_set_description(context,
                                   arena_printf(arena, "Examples:\n%s", command->examples));
  if (own)
    g_option_context_add_main_entries(context, own, NULL);
  add_options(context, invocation, sets);
  invocation->timeout = DEFAULT_TIMEOUT;

  g_auto(GStrv) words = with_values_apart(arguments);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse_strv(context, &words, &error))
    command_misuse(invocation, command, error->message);
  else if (!invocation->operands && !(sets & WITHOUT_OPERANDS))
    command_misuse(invocation, command, "an operand is missing");
  else if (invocation->operands && g_strv_contains((const char *const *)invocation->operands, ""))
    command_misuse(invocation, command, "an operand is empty");
  else if (invocation->timeout <= 0)
    command_misuse(invocation, command, "--timeout takes a number of seconds above 0");
  else if (sets & WITH_OUTPUT && !invocation->verifies &&
           (invocation->is_quick || invocation->is_nfc))
    command_misuse(invocation, command, "--quick and --nfc need --verify");
  else if (invocation->mail_folder && (invocation->in_place || invocation->commits))
    command_misuse(invocation, command,
                   "--format-patch changes no file, so it excludes -i and --commit");
  if (error)
    suggest_option(invocation, context, error);
  if (invocation->shows_timings)
    timings_start();
  return !diagnostics_failed(invocation->diagnostics);
}

Step *command_step(Invocation *invocation, const char *name) {
  Step *step = ARENA_NEW(invocation->arena, Step);
  *step = (Step){.name = intern_string(name), .selector.scope = invocation->scope};
  if (invocation->at)
    selector_set_at(&step->selector, invocation->at, NOWHERE, invocation->diagnostics);
  if (invocation->kind)
    selector_set_kind(&step->selector, invocation->kind, NOWHERE, invocation->diagnostics);
  return step;
}

static const char *tree_folder(Invocation *invocation, const WorkTree *tree, const char *folder) {
  char real[PATH_MAX];
  if (realpath(folder, real))
    return worktree_relate(tree, real);
  diag_invalid(invocation->diagnostics, NOWHERE, CANNOT_OPEN_FOLDER, folder, g_strerror(errno));
  return "";
}

// A hook of the other run may be waiting for us, unseen from a container or behind a daemon.
bool command_lock_tree(Invocation *invocation, const WorkTree *tree) {
  invocation->lock = lock_try(invocation->arena, tree);
  if (!invocation->lock)
    fputs("tdrefactor: waiting for another run in this tree\n", stderr);
  for (int polls = 0; !invocation->lock && polls < LONGEST_WAIT * POLLS_A_SECOND;) {
    g_usleep(G_USEC_PER_SEC / POLLS_A_SECOND);
    polls += recovery_has_journal(tree);
    invocation->lock = lock_try(invocation->arena, tree);
  }
  if (!invocation->lock)
    diag_refuse(invocation->diagnostics, NOWHERE, TREE_IS_BUSY, LONGEST_WAIT);
  return invocation->lock != NULL;
}

static void warn_of_journal(Invocation *invocation, const WorkTree *tree) {
  Diagnostics *diagnostics = invocation->diagnostics;
  if (!recovery_has_journal(tree))
    return;
  Writer writer = lock_writer(tree);
  if (writer == WRITER_OTHER)
    diag_note(diagnostics, NOWHERE, TREE_IS_BEING_WRITTEN);
  if (writer != WRITER_NONE)
    return;
  const GPtrArray *pending = recovery_describe(invocation->arena, tree);
  EACH(const char, line, pending)
    diag_warn(diagnostics, NOWHERE, RECOVERY_PENDING, line);
  if (pending->len)
    diag_note(diagnostics, NOWHERE, HOW_TO_RECOVER);
}

// A run that writes keeps the tree to its end, so that its plan cannot go stale. A hook's run is
// part of the one that started it.
static void take_tree(Invocation *invocation, const WorkTree *tree) {
  if (!invocation->writes && !invocation->in_place && !invocation->commits) {
    warn_of_journal(invocation, tree);
  } else if (lock_writer(tree) != WRITER_ANCESTOR && command_lock_tree(invocation, tree)) {
    recovery_run(invocation->arena, tree, RECOVER_IF_UNTOUCHED, invocation->diagnostics);
    if (diagnostics_failed(invocation->diagnostics))
      diag_note(invocation->diagnostics, NOWHERE, HOW_TO_RECOVER);
  }
}

unsigned command_dialect(Invocation *invocation) {
  int dialect = invocation->dialect ? MAX(word_number(invocation->dialect), 0) : 0;
  if (invocation->dialect && !dialect)
    diag_invalid(invocation->diagnostics, NOWHERE, BAD_DIALECT_OPTION, invocation->dialect);
  return (unsigned)dialect;
}

const WorkTree *command_find_tree(Invocation *invocation, Settings *settings) {
  Arena *arena = invocation->arena;
  Diagnostics *diagnostics = invocation->diagnostics;
  const WorkTree *tree =
      diagnostics_failed(diagnostics) ? NULL : worktree_open(arena, ".", diagnostics);
  if (!tree)
    return NULL;
  take_tree(invocation, tree);
  if (diagnostics_failed(diagnostics))
    return NULL;
  *settings = settings_new(arena, diagnostics);
  settings->dialect = command_dialect(invocation);
  settings->tblgen = invocation->tblgen;
  settings->reformats = invocation->reformats;
  settings->timeout = (unsigned)invocation->timeout;
  settings->build = invocation->build ? tree_folder(invocation, tree, invocation->build) : NULL;
  for (char **folder = invocation->folders; folder && *folder; folder++)
    g_ptr_array_add(settings->folders, (char *)tree_folder(invocation, tree, *folder));
  settings_load(arena, tree, settings, diagnostics);
  if (!diagnostics_failed(diagnostics))
    found_includes_add(tree, settings, invocation->is_terse ? NULL : diagnostics);
  if (invocation->commits && !tree->is_git) {
    diag_refuse(diagnostics, NOWHERE, COMMIT_OUTSIDE_GIT, tree->top);
    diag_note(diagnostics, NOWHERE, USE_PATCH_INSTEAD);
  }
  return diagnostics_failed(diagnostics) ? NULL : tree;
}

Workspace *command_workspace(Invocation *invocation) {
  Settings settings;
  const WorkTree *tree = command_find_tree(invocation, &settings);
  return tree ? workspace_open(invocation->process, tree, &settings, WORKSPACE_BUDGET) : NULL;
}

Program *command_open(Invocation *invocation) {
  Workspace *workspace = command_workspace(invocation);
  return workspace ? program_open(workspace, invocation->request, NULL) : NULL;
}

void command_add_root(Invocation *invocation, Snapshot *snapshot, const char *name,
                      GPtrArray *roots) {
  const WorkTree *tree = snapshot_tree(snapshot);
  char real[PATH_MAX];
  const char *path = realpath(name, real) ? worktree_relate(tree, real) : NULL;
  g_autoptr(GPtrArray) matches = snapshot_find(snapshot, path_join("", name));
  if (path && snapshot_read(snapshot, path)) {
    list_add_once(roots, path);
  } else if (matches->len == 1 && snapshot_read(snapshot, matches->pdata[0])) {
    list_add_once(roots, matches->pdata[0]);
  } else {
    diag_invalid(invocation->diagnostics, NOWHERE, BAD_ROOT, name,
                 matches->len > 1 ? "is the end of several paths" : "is no file of this tree");
    EACH(const char, match, matches->len > 1 ? matches : NULL)
      diag_note(invocation->diagnostics, NOWHERE, POSSIBLE_ROOT, match);
  }
}

GPtrArray *command_paths(Invocation *invocation, const WorkTree *tree, bool must_exist) {
  GPtrArray *paths = arena_list(invocation->arena);
  for (char **name = invocation->operands; name && *name; name++) {
    const char *path = worktree_relate(tree, worktree_locate(tree, path_join(tree->prefix, *name)));
    if (*path == '/' || (must_exist && !g_file_test(*name, G_FILE_TEST_EXISTS)))
      diag_invalid(invocation->diagnostics, NOWHERE, PATH_OUTSIDE_TREE, *name);
    g_ptr_array_add(paths, (char *)path);
  }
  return paths;
}

bool command_passes(Invocation *invocation) {
  Diagnostics *diagnostics = invocation->diagnostics;
  if (invocation->is_strict && diagnostics->worst == SEVERITY_WARNING) {
    diag_refuse(diagnostics, NOWHERE, STRICT_REFUSAL);
    diag_note(diagnostics, NOWHERE, LEAVE_OUT_STRICT);
  }
  return !diagnostics_failed(diagnostics);
}

bool command_is_certain(Invocation *invocation, const GPtrArray *findings) {
  Diagnostics *diagnostics = invocation->diagnostics;
  print_findings(findings, invocation->is_verbose, diagnostics);
  if (invocation->as_json)
    json_add_findings(invocation->report, findings, "edits");
  if (!command_passes(invocation) || invocation->is_partial)
    return !diagnostics_failed(diagnostics);
  if (!findings_stop(findings, diagnostics))
    return true;
  const Diagnostic *stop = diagnostics->items->pdata[diagnostics->items->len - 1];
  if (stop->id == MESSAGE_STOPPED_BY_GAP || invocation->is_rebase)
    diag_note(diagnostics, NOWHERE, HOW_TO_PASS_GAP);
  else
    diag_note(diagnostics, NOWHERE, HOW_TO_GO_ON);
  return false;
}

int command_finish(Invocation *invocation) {
  Diagnostics *diagnostics = invocation->diagnostics;
  lock_release(invocation->lock);
  g_clear_pointer(&invocation->library_starter, g_thread_join);
  if (invocation->as_json && timings_phases())
    json_object_set_new(invocation->report, "timings", json_of_timings(invocation->start));
  if (invocation->as_json)
    print_json_report(invocation->report, diagnostics);
  if (fflush(stdout) || ferror(stdout))
    diag_invalid(diagnostics, NOWHERE, CANNOT_WRITE_OUTPUT, g_strerror(errno));
  print_diagnostics(diagnostics);
  if (!diagnostics_failed(diagnostics))
    print_plain(stderr, "%s", invocation->summary->str);
  if (timings_phases())
    print_timings(invocation->start);

  char *options[] = {invocation->build, invocation->dialect, invocation->at,
                     invocation->scope, invocation->kind,    invocation->mail_folder,
                     invocation->tblgen};
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    g_free(options[i]);
  g_strfreev(invocation->operands);
  g_strfreev(invocation->folders);
  json_decref(invocation->report);
  return diagnostics->worst == SEVERITY_INVALID                              ? EXIT_INVALID
         : diagnostics->worst == SEVERITY_REFUSAL || invocation->ends_with_1 ? EXIT_REFUSED
                                                                             : EXIT_DONE;
}
