#include "repo/git.h"

#include <gio/gio.h>
#include <string.h>

static GPtrArray *command_line(Arena *arena, GitCall call) {
  GPtrArray *words = arena_list(arena);
  g_ptr_array_add(words, "git");
  // A file system monitor is a program that the checkout's configuration names.
  g_ptr_array_add(words, "-c");
  g_ptr_array_add(words, "core.fsmonitor=");
  g_ptr_array_add(words, "-C");
  g_ptr_array_add(words, (char *)call.folder);
  for (const char *const *argument = call.arguments; *argument; argument++)
    g_ptr_array_add(words, (char *)*argument);
  if (call.paths)
    g_ptr_array_add(words, "--");
  // --literal-pathspecs would reach the user's hooks through the environment.
  EACH(const char, path, call.paths)
    g_ptr_array_add(words, arena_printf(arena, ":(literal)%s", path));
  g_ptr_array_add(words, NULL);
  return words;
}

GitResult git_run(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) process =
      g_subprocess_newv((const char *const *)command_line(arena, call)->pdata,
                        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                            G_SUBPROCESS_FLAGS_STDERR_PIPE,
                        &error);
  g_autoptr(GBytes) input = g_bytes_new(
      call.input, call.input && !call.input_length ? strlen(call.input) : call.input_length);
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) errors = NULL;
  if (!process || !g_subprocess_communicate(process, input, NULL, &output, &errors, &error)) {
    diag_invalid(diagnostics, NOWHERE, "cannot run git: %s", error->message);
    diag_note(diagnostics, NOWHERE, "install git and put it on the PATH");
    return (GitResult){.output = "", .errors = ""};
  }
  return (GitResult){g_subprocess_get_successful(process), arena_bytes_text(arena, output),
                     g_bytes_get_size(output), g_strchomp(arena_bytes_text(arena, errors))};
}

GPtrArray *git_records(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  GitResult result = git_run(arena, call, diagnostics);
  if (!result.ok && !diagnostics_failed(diagnostics))
    diag_invalid(diagnostics, NOWHERE, "'git %s' failed: %s", call.arguments[0], result.errors);
  GPtrArray *records = arena_list(arena);
  for (size_t at = 0; at < result.length; at += strlen(result.output + at) + 1)
    g_ptr_array_add(records, (char *)result.output + at);
  return records;
}

const char *git_line(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  const GPtrArray *records = git_records(arena, call, diagnostics);
  if (diagnostics_failed(diagnostics) || records->len == 0)
    return NULL;
  return intern(records->pdata[0], strlen(records->pdata[0]) - 1);
}
