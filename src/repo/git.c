#include "repo/git.h"

#include "base/patterns.h"
#include "base/scratch.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>
#include <unistd.h>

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
  if (call.paths || call.patterns)
    g_ptr_array_add(words, "--");
  // --literal-pathspecs would reach the user's hooks through the environment.
  EACH(const char, path, call.paths)
    g_ptr_array_add(words, arena_printf(arena, ":(literal)%s", path));
  EACH(char, pattern, call.patterns)
    g_ptr_array_add(words, pattern);
  g_ptr_array_add(words, NULL);
  return words;
}

// A hook inherits how its `git` was told to read pathspecs, as from `git --literal-pathspecs`.
static GSubprocess *launch(Arena *arena, GitCall call, GError **error) {
  static const char *const modes[] = {"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS",
                                      "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"};
  // With a pipe for its input, a git that ends before it has read all would kill us by SIGPIPE.
  size_t length = call.input && !call.input_length ? strlen(call.input) : call.input_length;
  int input = length ? scratch_open() : -1;
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE |
                                G_SUBPROCESS_FLAGS_INHERIT_FDS);
  if (input >= 0)
    g_subprocess_launcher_take_stdin_fd(launcher, input);
  if (length && (input < 0 || pwrite(input, call.input, length, 0) != (ssize_t)length)) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_IO, "its input cannot be kept in %s: %s",
                g_get_tmp_dir(), g_strerror(errno));
    return NULL;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
    g_subprocess_launcher_unsetenv(launcher, modes[i]);
  for (const char *const *entry = call.environment; entry && *entry; entry++) {
    g_auto(GStrv) parts = g_strsplit(*entry, "=", 2);
    g_subprocess_launcher_setenv(launcher, parts[0], parts[1], true);
  }
  return g_subprocess_launcher_spawnv(launcher,
                                      (const char *const *)command_line(arena, call)->pdata, error);
}

GitResult git_run(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) process = launch(arena, call, &error);
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) errors = NULL;
  if (!process || !g_subprocess_communicate(process, NULL, NULL, &output, &errors, &error)) {
    diag_invalid(diagnostics, NOWHERE, CANNOT_RUN_GIT, error->message);
    diag_note(diagnostics, NOWHERE, INSTALL_GIT);
    return (GitResult){.output = "", .errors = ""};
  }
  return (GitResult){g_subprocess_get_successful(process), arena_bytes_text(arena, output),
                     g_bytes_get_size(output), g_strchomp(arena_bytes_text(arena, errors))};
}

GitResult git_step(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  if (diagnostics_failed(diagnostics))
    return (GitResult){.output = "", .errors = ""};
  GitResult result = git_run(arena, call, diagnostics);
  if (!result.ok && !diagnostics_failed(diagnostics))
    diag_refuse(diagnostics, NOWHERE, GIT_FAILED, call.arguments[0], result.errors);
  return result;
}

void git_step_over(Arena *arena, GitCall call, const GPtrArray *texts, Diagnostics *diagnostics) {
  GString *input = arena_string(arena);
  EACH(const char, text, texts)
    g_string_append_c(g_string_append(input, text), '\0');
  call.input = input->str;
  call.input_length = input->len;
  if (input->len)
    git_step(arena, call, diagnostics);
}

const char *git_answer(Arena *arena, GitCall call) {
  GitResult result = git_run(arena, call, diagnostics_new(arena));
  return result.ok && result.length ? intern(result.output, result.length - 1) : intern_string("");
}

GPtrArray *git_split(Arena *arena, GitResult result) {
  GPtrArray *records = arena_list(arena);
  for (size_t at = 0; at < result.length; at += strlen(result.output + at) + 1)
    g_ptr_array_add(records, (char *)result.output + at);
  return records;
}

GPtrArray *git_records(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  GitResult result = git_run(arena, call, diagnostics);
  if (!result.ok && !diagnostics_failed(diagnostics))
    diag_invalid(diagnostics, NOWHERE, GIT_FAILED, call.arguments[0], result.errors);
  return git_split(arena, result);
}

struct GitJob {
  Diagnostics *diagnostics; // With an arena of the job's own.
  GitCall call;
  GThread *thread;
};

static void *run_job(void *data) {
  GitJob *job = data;
  return git_records(job->diagnostics->arena, job->call, job->diagnostics);
}

GitJob *git_start(Arena *arena, GitCall call) {
  GitJob *job = ARENA_NEW(arena, GitJob);
  *job = (GitJob){diagnostics_new(arena_child(arena)), call};
  job->thread = g_thread_new("git", run_job, job);
  return job;
}

GPtrArray *git_finish(GitJob *job, Diagnostics *diagnostics) {
  GPtrArray *records = g_thread_join(job->thread);
  if (!diagnostics_failed(diagnostics))
    diagnostics_append(diagnostics, job->diagnostics);
  return records;
}

GPtrArray *git_words(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  GPtrArray *words = arena_list(arena);
  EACH(const char, output, git_records(arena, call, diagnostics))
    EACH_MATCH(word, "\\S+", output)
      g_ptr_array_add(words, (char *)intern_string(match_text(arena, &word, 0)));
  return words;
}

const char *git_line(Arena *arena, GitCall call, Diagnostics *diagnostics) {
  const GPtrArray *records = git_records(arena, call, diagnostics);
  if (diagnostics_failed(diagnostics) || records->len == 0)
    return NULL;
  return intern(records->pdata[0], strlen(records->pdata[0]) - 1);
}
