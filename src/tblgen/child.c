#include "tblgen/child.h"

#include "base/scratch.h"
#include "system/system.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 4000 };

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static void (*handlers[G_N_ELEMENTS(interrupts)])(int);
static atomic_int interrupt;

static void remember(int number) { interrupt = number; }

void child_hold_interrupts(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
    handlers[i] = signal(interrupts[i], remember);
    if (handlers[i] == SIG_IGN)
      signal(interrupts[i], SIG_IGN);
  }
}

void child_release_interrupts(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
    signal(interrupts[i], handlers[i]);
  if (interrupt)
    raise(interrupt);
}

bool child_is_interrupted(void) { return interrupt != 0; }

// With a group of its own, one signal also ends what a wrapper script has started.
static void detach(void *unused) {
  (void)unused;
  setpgid(0, 0);
  system_end_with_parent();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

// Returns whether it ended by itself.
static bool await(GPid child, unsigned seconds, int *status) {
  gint64 deadline = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
  siginfo_t ended = {0};
  while (!waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) && !ended.si_pid &&
         !interrupt && g_get_monotonic_time() < deadline)
    g_usleep(POLL_MICROSECONDS);
  kill(-child, SIGKILL);
  waitpid(child, status, 0);
  return ended.si_pid != 0;
}

static GBytes *take_bytes(Arena *arena, int descriptor) {
  g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(descriptor, false, NULL);
  close(descriptor);
  return arena_own(arena, file ? g_mapped_file_get_bytes(file) : g_bytes_new("", 0),
                   (GDestroyNotify)g_bytes_unref);
}

ChildResult child_run(Arena *arena, const char *const *words, const char *folder,
                      unsigned seconds) {
  int output = scratch_open();
  int errors = scratch_open();
  ChildResult result = {CHILD_STOPPED};
  g_autoptr(GError) error = NULL;
  GPid child = 0;
  int status = 0;
  if (output < 0 || errors < 0 ||
      !g_spawn_async_with_fds(folder, (char **)words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, detach, NULL,
                              &child, -1, output, errors, &error)) {
    result.how =
        arena_printf(arena, "cannot be run: %s", error ? error->message : g_strerror(errno));
  } else if (!await(child, seconds, &status)) {
    result.how = interrupt ? "is interrupted"
                           : arena_printf(arena, "does not end within %u s (--timeout)", seconds);
  } else if (WIFSIGNALED(status)) {
    bool is_from_outside =
        WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGINT;
    result.end = is_from_outside ? CHILD_STOPPED : CHILD_FAILED;
    result.how =
        arena_printf(arena, "%s (%s)", is_from_outside ? "is ended by a signal" : "crashes",
                     g_strsignal(WTERMSIG(status)));
  } else {
    result.end = WEXITSTATUS(status) ? CHILD_FAILED : CHILD_SUCCEEDED;
    result.how = arena_printf(arena, "exits with status %d", WEXITSTATUS(status));
  }
  result.output = take_bytes(arena, output);
  result.errors = arena_bytes_text(arena, take_bytes(arena, errors));
  return result;
}
