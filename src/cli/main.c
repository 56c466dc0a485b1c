#include "base/document.h"
#include "base/parallel.h"
#include "base/words.h"
#include "cli/command.h"
#include "cxx/parse.h"
#include "print/text.h"
#include "repo/change.h"
#include "system/system.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const Command *const commands[] = {
    &command_rename,        &command_apply,  &command_refs,    &command_records,   &command_why,
    &command_diff,          &command_verify, &command_check,   &command_hook,      &command_search,
    &command_test,          &command_infer,  &command_rebase,  &command_bump,      &command_recover,
    &command_unused,        &command_inline, &command_extract, &command_arguments, &command_move,
    &command_drop_defaults, &command_lsp};

static void print_help(FILE *stream) {
  fputs("Usage: tdrefactor [-C DIR] COMMAND [OPTION]... OPERAND...\n\n"
        "Renames and migrates names across TableGen files and the C++ that is tied to them.\n\n"
        "Commands:\n",
        stream);
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    fprintf(stream, "  %-15s%.*s\n", commands[i]->name, (int)strcspn(commands[i]->purpose, "\n"),
            commands[i]->purpose);
  fputs("\nOptions:\n"
        "  -C DIR     Start in DIR\n"
        "  --help     Show this text; after a command, its options and examples\n"
        "  --version  Show the version, and the libraries in use\n\n"
        "Example:\n"
        "  tdrefactor -C llvm-project rename HasVec HasVector --at Toy.td > rename.patch\n\n"
        "Exit status: 0 done, 1 refused or findings, 2 bad usage or invalid input.\n",
        stream);
}

// tree-sitter cannot say which version it is, so the build does.
static void print_version(Arena *arena) {
  printf("tdrefactor %s\n%s\ntree-sitter %s\n%s\n%s\nGLib %u.%u.%u\nJansson %s\n",
         TDREFACTOR_VERSION, cxx_library(arena), TDREFACTOR_TREE_SITTER, change_library(arena),
         document_library(arena), glib_major_version, glib_minor_version, glib_micro_version,
         jansson_version_str());
}

static void run_command(Invocation *invocation, char **arguments) {
  const char *names[G_N_ELEMENTS(commands) + 1] = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    names[i] = commands[i]->name;
    if (!strcmp(names[i], *arguments)) {
      commands[i]->run(invocation, arguments);
      return;
    }
  }
  const char *nearest = word_nearest(*arguments, names);
  diag_invalid(invocation->diagnostics, NOWHERE, UNKNOWN_COMMAND,
               **arguments == '-' ? "option" : "command", *arguments);
  if (nearest)
    diag_note(invocation->diagnostics, NOWHERE, DID_YOU_MEAN, nearest);
  else
    diag_note(invocation->diagnostics, NOWHERE, OPTIONS_FOLLOW_COMMAND);
}

static void run(Invocation *invocation, char **arguments) {
  for (; *arguments && g_str_has_prefix(*arguments, "-C"); arguments++) {
    const char *folder = (*arguments)[2] ? *arguments + 2 : *++arguments;
    if (!folder || chdir(folder)) {
      diag_invalid(invocation->diagnostics, NOWHERE, CANNOT_START_IN, folder ? folder : "",
                   folder ? g_strerror(errno) : "-C needs a folder");
      return;
    }
  }
  if (!*arguments) {
    print_help(stderr);
    diag_invalid(invocation->diagnostics, NOWHERE, NO_COMMAND);
  } else if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, *arguments)) {
    print_help(stdout);
  } else if (!strcmp(*arguments, "--version")) {
    print_version(invocation->arena);
  } else {
    run_command(invocation, arguments);
  }
}

int main(int count, char **arguments) {
  setlocale(LC_CTYPE, "");
  system_start(count ? *arguments : "");
  // A file that grows past the limit is then a failed write, like any other.
  signal(SIGXFSZ, SIG_IGN);
  cxx_parse_prepare();
  if (isatty(STDERR_FILENO))
    parallel_report_progress_to(print_progress);
  // The exit frees its memory faster than we could.
  static Invocation invocation;
  Request *request = request_new();
  invocation = (Invocation){.process = arena_new(),
                            .request = request,
                            .arena = request_arena(request),
                            .diagnostics = request_diagnostics(request),
                            .report = json_object(),
                            .summary = arena_string(request_arena(request)),
                            .start = g_get_monotonic_time()};
  if (count && g_str_has_suffix(*arguments, "tdrefactor-lsp") &&
      g_strcmp0(arguments[1], "--version"))
    command_lsp.run(&invocation, arguments);
  else
    run(&invocation, arguments + MIN(count, 1));
  return command_finish(&invocation);
}
